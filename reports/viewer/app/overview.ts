import type {Asset, Report, Severity} from '../data';
import {counted, div, element, muted} from '../dom';
import {linkTo} from '../place';
import type {AssetList} from './asset_list';
import {qualityTable} from './quality';

const severities: Severity[] = ['error', 'warning', 'note'];
const mostRows = 30;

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
  about?: (name: string) => string,
) {
  const row = ({name, assets, counts}: Group) =>
    element(
      'tr',
      {},
      element(
        'td',
        {},
        element('button', {className: 'link', onclick: () => onChoice(name)}, name || '.'),
        about && muted(` ${about(name)}`),
      ),
      element('td', {}, assets.size.toLocaleString('en')),
      ...counts.map((count, position) =>
        element('td', {className: severities[position]}, count > 0 ? count.toLocaleString('en') : ''),
      ),
    );
  const heading = element(
    'tr',
    {},
    ...[title, 'assets', 'errors', 'warnings', 'notes'].map((text) => element('th', {}, text)),
  );
  const rest = groups.length > mostRows && muted(`and ${groups.length - mostRows} more`);
  return (
    groups.length > 0 && div('card groups', element('table', {}, heading, ...groups.slice(0, mostRows).map(row)), rest)
  );
}

function notChecked({assets, skipLists}: Report) {
  const unread = assets.filter((asset) => asset.isUnchecked);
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

/** `wanted` is the asset of a link, which the report does not have. */
export function showOverview(main: HTMLElement, report: Report, list: AssetList, wanted?: string) {
  const assets = report.assets.filter(({kind}) => kind);
  const tile = (tone: string, label: string, fits: (gravest?: Severity) => boolean) =>
    div(
      `card tile ${tone}`,
      element('b', {}, assets.filter(({tally}) => fits(tally.at(0)?.[0])).length.toLocaleString('en')),
      ` ${label}`,
    );
  const sections = [
    wanted !== undefined && element('div', {id: 'absent', className: 'card error'}, `${wanted} is not in this report.`),
    element('h2', {}, `Overview of ${counted(assets.length, 'asset')}`),
    div(
      'row',
      tile('error', 'with errors', (gravest) => gravest === 'error'),
      tile('warning', 'with warnings only', (gravest) => gravest === 'warning'),
      tile('pass', 'with neither', (gravest) => gravest !== 'error' && gravest !== 'warning'),
    ),
    qualityTable(report.quality ?? []),
    groupTable(
      'By rule',
      grouped(report.assets, (_, rule) => rule),
      (rule) => list.narrow({rule}),
      (rule) => report.rules[rule].summary,
    ),
    groupTable(
      'By folder',
      grouped(report.assets, ({path}) => path.slice(0, path.lastIndexOf('/') + 1)),
      (words) => list.narrow({words}),
    ),
    notChecked(report),
  ];
  main.replaceChildren(...sections.filter((section) => section instanceof HTMLElement));
  main.dataset.ready = 'overview';
}
