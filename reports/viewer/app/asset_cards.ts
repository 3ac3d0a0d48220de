// What an asset's page says in words: its standing, its findings, and its ties to code.
import {type Asset, type Finding, frameOf, type Report} from '../data';
import {div, element, muted, showDialog} from '../dom';
import {linkTo} from '../place';
import {countsOf} from './asset_list';
import {findingLabel} from './finding_label';
import {type Standing, standingOf} from './standing';

const mostListed = 200;

const statuses: Record<Standing, string> = {
  error: 'Has errors',
  misused: 'The code that uses it has errors',
  worse: 'Worse on a figure that failed',
  warning: 'Has warnings',
  unchecked: 'Not checked, in whole or in part',
  pass: 'No error or warning',
};

export function headingOf(report: Report, asset: Asset) {
  const standing = standingOf(report, asset);
  return div(
    'row',
    element('h2', {}, asset.path),
    muted([asset.oldPath ? `against ${asset.oldPath}` : asset.kind, asset.change].filter(Boolean).join(' · ')),
    element('b', {id: 'status', className: standing}, statuses[standing]),
    ...countsOf(asset),
  );
}

function folded(id: string, title: string, items: Node[], open: boolean) {
  return (
    items.length > 0 &&
    element(
      'details',
      {id, className: 'card', open},
      element('summary', {}, `${title} (${items.length})`),
      div(
        'scrolls',
        ...items.slice(0, mostListed),
        items.length > mostListed && muted(`and ${items.length - mostListed} more`),
      ),
    )
  );
}

export function tableOf(title: string, rows: Record<string, string | number>) {
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    element('dt', {}, name),
    element('dd', {}, String(value)),
  ]);
  return (
    cells.length > 0 &&
    element(
      'details',
      {className: 'card'},
      element('summary', {}, `${title} (${cells.length / 2})`),
      element('dl', {}, ...cells),
    )
  );
}

/** Its own, and those in the code that uses it. */
export function findingsOf({assets}: Report, asset: Asset) {
  const links = assets.flatMap((owner) =>
    owner.findings
      .filter((finding) => owner === asset || finding.held_to?.includes(asset.path))
      .map((finding) =>
        element(
          'a',
          {className: `remark ${finding.severity}`, href: linkTo({asset: owner.path, finding: finding.fingerprint})},
          ...findingLabel(finding, owner === asset ? undefined : owner.path),
        ),
      ),
  );
  return folded('findings', 'Findings', links, true);
}

export function repairsOf({path, repairs = []}: Asset) {
  const links = repairs.map((tried) =>
    element(
      'a',
      {className: 'remark note', href: linkTo({asset: path, clip: tried.clip, frame: frameOf(tried)?.toString()})},
      ...findingLabel(tried),
      div('', element('b', {}, tried.repair ? `Repaired: ${tried.repair}.` : `Not repaired: ${tried.reason}.`)),
    ),
  );
  return folded('repairs', 'Repairs', links, true);
}

export function codeOf({code}: Asset) {
  const lines = [
    ...(code?.loaded_at ?? []).map((place) => `${place} loads it`),
    ...(code?.names ?? []).map(({kind, name, at}) => `${at} uses the ${kind} '${name}'`),
  ];
  return folded(
    'code',
    'Code that uses it',
    lines.map((line) => div('', line)),
    true,
  );
}

/** Those that the finding quotes, as it does a close spelling, come first. */
export function namesOf({path}: Asset, names: string[], open: boolean, finding?: Finding) {
  const isQuoted = (name: string) => finding?.message.includes(name.match(/'[^']*'/)?.[0] ?? name);
  const rows = [
    ...names.filter(isQuoted).map((name) => element('b', {}, name)),
    ...names.filter((name) => !isQuoted(name)),
  ];
  return folded(
    'names',
    `Names in ${path}`,
    rows.map((name) => div('', name)),
    open,
  );
}

function excerptOf({excerpt, line}: Finding) {
  const rows = excerpt?.lines.map((text, at) =>
    element(excerpt.first + at === line ? 'mark' : 'span', {}, `${String(excerpt.first + at).padStart(4)}  ${text}\n`),
  );
  return rows && element('pre', {}, ...rows);
}

function filmstripOf({png, message}: Finding) {
  const picture = () => element('img', {src: `data:image/png;base64,${png}`, alt: message});
  return (
    png !== undefined &&
    element(
      'button',
      {className: 'filmstrip', title: 'Enlarge', onclick: () => showDialog(message, picture())},
      picture(),
    )
  );
}

export function findingCard({rules}: Report, finding: Finding) {
  const {why, fix, severity} = rules[finding.rule];
  // A rule that passes may still give its figures in a note, and the advice for its failure does not apply then.
  const isFault = finding.severity !== 'note' || severity === 'note';
  return element(
    'div',
    {id: 'chosen', className: `card finding ${finding.severity}`},
    ...findingLabel(finding),
    excerptOf(finding),
    filmstripOf(finding),
    isFault && element('p', {className: 'muted'}, `${why} ${fix}`),
  );
}

export function whyNotPlayed({path, kind, isLeftOut, whyNot}: Asset) {
  if (isLeftOut)
    return div(
      'card muted',
      `Its playback was left out of this page. “animaudit view ${path} --out page.html” shows it.`,
    );
  return (
    kind !== '' && element('div', {id: 'why-not', className: 'card muted'}, `It cannot be played. ${whyNot ?? ''}`)
  );
}
