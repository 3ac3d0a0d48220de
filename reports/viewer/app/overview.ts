import type {Asset, Report, Severity} from '../data';
import {counted, div, element, muted} from '../dom';
import {linkTo} from '../place';
import {type AssetList, folderOf} from './asset_list';
import {qualityTable} from './quality';
import {type Standing, standingOf, standingWords} from './standing';

const severities: Severity[] = ['error', 'warning', 'note'];
const mostRows = 30;
const mostFaults = 8;

interface Group {
  name: string;
  assets: Set<Asset>;
  counts: number[];
}

/** The findings under each name, the gravest group first. */
function grouped(assets: Asset[], nameOf: (asset: Asset, rule: string) => string) {
  const groups = new Map<string, Group>();
  for (const asset of assets)
    for (const [severity, rule, count] of asset.tally) {
      const name = nameOf(asset, rule);
      const group = groups.get(name) ?? {name, assets: new Set(), counts: [0, 0, 0]};
      group.assets.add(asset);
      group.counts[severities.indexOf(severity)] += count;
      groups.set(name, group);
    }
  return [...groups.values()].sort(
    (a, b) => b.counts[0] - a.counts[0] || b.counts[1] - a.counts[1] || b.counts[2] - a.counts[2],
  );
}

function groupTable(
  title: string,
  groups: Group[],
  onChoice: (name: string) => void,
  about?: (group: Group) => string,
) {
  const row = (group: Group, {name, assets, counts} = group) =>
    element(
      'tr',
      {},
      element(
        'td',
        {},
        element('button', {className: 'link', onclick: () => onChoice(name)}, name || '.'),
        about && muted(` ${about(group)}`),
      ),
      element('td', {}, assets.size.toLocaleString('en')),
      ...counts.map((count, position) =>
        element('td', {className: severities[position]}, count > 0 ? count.toLocaleString('en') : ''),
      ),
    );
  const heading = element(
    'tr',
    {},
    ...[title, 'files', 'errors', 'warnings', 'notes'].map((text) => element('th', {}, text)),
  );
  const rest = groups.length > mostRows && muted(`and ${groups.length - mostRows} more`);
  return (
    groups.length > 0 &&
    div('card groups', element('table', {}, heading, ...groups.slice(0, mostRows).map((group) => row(group))), rest)
  );
}

function notChecked({assets, skipLists}: Report) {
  const unread = assets.filter(
    ({isUnchecked, isDamaged, playback}) => isUnchecked || (isDamaged && playback === undefined),
  );
  const skips = new Map<string, number>();
  for (const asset of assets)
    for (const [rule, reason] of Object.entries(skipLists[asset.skipped]))
      skips.set(`${rule}: ${reason}`, (skips.get(`${rule}: ${reason}`) ?? 0) + 1);
  const lines = [...skips]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([skip, count]) => [element('dt', {}, counted(count, 'asset')), element('dd', {}, skip)]);
  return element(
    'div',
    {id: 'not-checked', className: 'card'},
    element(
      'h3',
      {},
      unread.length > 0
        ? `${counted(unread.length, 'file')} not checked, in whole or in part`
        : 'Every animation file that was found was read',
    ),
    ...unread
      .slice(0, mostRows)
      .map(({path, findings}) =>
        div('', element('a', {href: linkTo({asset: path})}, path), muted(` ${findings.at(0)?.message ?? ''}`)),
      ),
    unread.length > mostRows && muted(`and ${unread.length - mostRows} more`),
    lines.length > 0 &&
      element('details', {}, element('summary', {}, 'Rules that were skipped, and why'), element('dl', {}, ...lines)),
  );
}

/** A rule's summary tells of its fault. In a note it may only give its figures, or say what it could not check. */
function aboutRule({rules}: Report, {name, assets, counts: [errors, warnings]}: Group) {
  if (errors + warnings > 0 || rules[name].severity === 'note') return rules[name].summary;
  const example = [...assets].flatMap(({findings}) => findings).find(({rule}) => rule === name);
  return example ? `Only notes, such as: ${example.message}` : 'Only notes.';
}

/** The findings that fail the run and lie on no asset: in code, in the settings, or on a whole side of a diff. */
function otherFaults({assets, fail_on: failOn}: Report) {
  const faults = assets
    .filter(({kind}) => !kind)
    .flatMap(({path, findings}) => findings.map((finding) => ({path, finding})))
    .filter(({finding}) => severities.indexOf(finding.severity) <= severities.indexOf(failOn));
  return (
    faults.length > 0 &&
    element(
      'div',
      {id: 'other-faults', className: 'card error'},
      element(
        'h3',
        {},
        `${counted(faults.length, 'finding')} on no single asset ${faults.length > 1 ? 'fail' : 'fails'} the run`,
      ),
      ...faults
        .slice(0, mostFaults)
        .map(({path, finding: {fingerprint, line, message}}) =>
          div(
            '',
            element('a', {href: linkTo({asset: path, finding: fingerprint})}, line ? `${path}:${line}` : path),
            ` ${message}`,
          ),
        ),
      faults.length > mostFaults && muted(`and ${faults.length - mostFaults} more`),
    )
  );
}

/** `wanted` is the asset of a link, which the report does not have. */
export function showOverview(main: HTMLElement, report: Report, list: AssetList, wanted?: string) {
  const assets = report.assets.filter(({kind}) => kind);
  const tile = (standing: Standing) => {
    const count = assets.filter((asset) => standingOf(report, asset) === standing).length;
    const isUsual = ['error', 'warning', 'pass'].includes(standing);
    return (
      (count > 0 || isUsual) &&
      div(`card tile ${standing}`, element('b', {}, count.toLocaleString('en')), ` ${standingWords[standing]}`)
    );
  };
  const sections = [
    wanted !== undefined && element('div', {id: 'absent', className: 'card error'}, `${wanted} is not in this report.`),
    element('h2', {}, `Overview of ${counted(assets.length, 'asset')}`),
    otherFaults(report),
    div('row', ...(Object.keys(standingWords) as Standing[]).map(tile)),
    qualityTable(report),
    groupTable(
      'Findings by rule',
      grouped(report.assets, (_, rule) => rule),
      (rule) => list.narrow({rule}),
      (group) => aboutRule(report, group),
    ),
    groupTable(
      'Findings by folder',
      grouped(report.assets, ({path}) => folderOf(path)),
      (folder) => list.narrow({folder}),
    ),
    notChecked(report),
  ];
  main.replaceChildren(...sections.filter((section) => section instanceof HTMLElement));
  main.dataset.ready = 'overview';
}
