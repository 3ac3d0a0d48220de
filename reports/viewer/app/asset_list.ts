import {type Asset, countOf, type Finding, type Report} from '../data';
import {counted, div, element, muted, toggle} from '../dom';
import {findingLabel} from './finding_label';
import {isTyping} from './keys';
import {linkTo} from '../place';
import {standingOf} from './standing';

const assetsAtOnce = 100;
const findingsAtOnce = 6;

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);

/** The assets and their findings, with search and filters. Long lists are drawn a part at a time. */
export class AssetList {
  readonly #search = element('input', {
    type: 'search',
    placeholder: 'Search paths, joints and messages ( / )',
    ariaLabel: 'Search',
  });
  readonly #severities = new Set(['error', 'warning', 'note']);
  readonly #rule: HTMLSelectElement;
  readonly #kind: HTMLSelectElement;
  readonly #rows = div('');
  readonly #folderButton = element('button', {hidden: true, title: 'Show all folders', onclick: () => this.narrow({})});
  #folder?: string;
  #current = '';
  #asset?: Asset;
  #finding?: Finding;

  constructor(
    nav: HTMLElement,
    readonly report: Report,
  ) {
    const filter = (label: string, values: string[]) =>
      element(
        'select',
        {ariaLabel: label, onchange: () => this.#draw()},
        element('option', {value: ''}, `any ${label}`),
        ...[...new Set(values)]
          .filter(Boolean)
          .sort()
          .map((value) => element('option', {}, value)),
      );
    this.#rule = filter('rule', Object.keys(report.rules));
    this.#kind = filter(
      'kind',
      report.assets.map((asset) => asset.kind),
    );
    this.#search.oninput = () => this.#draw();
    this.#search.onkeydown = ({key}) => key !== 'Enter' || this.#openFirst();
    const severities = [...this.#severities].map((severity) =>
      toggle(`${severity}s`, true, (isOn) => {
        this.#severities[isOn ? 'add' : 'delete'](severity);
        this.#draw();
      }),
    );
    nav.append(
      div('filters row', this.#search, ...severities, div('row grow', this.#rule, this.#kind), this.#folderButton),
      this.#rows,
    );
    addEventListener('keydown', (event) => this.#onKey(event));
    this.#draw();
  }

  highlight(asset?: Asset, finding?: Finding) {
    [this.#asset, this.#finding] = [asset, finding];
    this.#current = asset ? linkTo({asset: asset.path, finding: finding?.fingerprint}) : '';
    const links = [...this.#rows.querySelectorAll('a')];
    for (const link of links) link.ariaCurrent = String(link.getAttribute('href') === this.#current);
    if (asset && !links.some((link) => link.ariaCurrent === 'true')) this.#draw();
    this.#rows.querySelector('[aria-current="true"]')?.scrollIntoView({block: 'nearest'});
  }

  narrow({rule = '', folder}: {rule?: string; folder?: string}) {
    [this.#rule.value, this.#search.value, this.#folder] = [rule, '', folder];
    this.#folderButton.hidden = folder === undefined;
    this.#folderButton.textContent = `in ${folder || '.'} ×`;
    this.#draw();
  }

  /** The first asset that matches, or its first finding if the words are not in its path. */
  #openFirst() {
    const match = this.#matches().at(0);
    if (!match) return;
    const finding = this.#hasWords(match.asset.path) ? undefined : match.findings.at(0);
    location.hash = linkTo({asset: match.asset.path, finding: finding?.fingerprint});
    document.querySelector('main')?.focus();
  }

  #hasWords(text: string) {
    return this.#search.value
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.toLowerCase().includes(word));
  }

  #onKey(event: KeyboardEvent) {
    if (isTyping(event) || !['/', 'j', 'k'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === '/') return this.#search.focus();
    const links = this.#matches().flatMap(({asset, findings}) =>
      [undefined, ...findings].map((finding) => ({
        finding,
        href: linkTo({asset: asset.path, finding: finding?.fingerprint}),
      })),
    );
    if (event.key === 'k') links.reverse();
    const later = links.slice(links.findIndex(({href}) => href === this.#current) + 1);
    const next = [...later, ...(this.#finding ? [] : links)].find(({finding}) => finding);
    if (next) location.hash = next.href;
  }

  #matches() {
    const wantsFindings = this.#rule.value !== '' || this.#severities.size < 3;
    return this.report.assets
      .filter((asset) => [asset.kind, ''].includes(this.#kind.value))
      .filter(({path}) => this.#folder === undefined || folderOf(path) === this.#folder)
      .map((asset) => ({
        asset,
        findings: asset.findings.filter(
          ({rule, severity, message, clip = ''}) =>
            this.#severities.has(severity) &&
            [rule, ''].includes(this.#rule.value) &&
            this.#hasWords(`${asset.path} ${rule} ${clip} ${message}`),
        ),
      }))
      .filter(
        ({asset, findings}) =>
          findings.length > 0 ||
          (!wantsFindings && this.#hasWords(asset.path)) ||
          // The tally has the findings that were left out of the page.
          asset.tally.some(
            ([severity, rule]) =>
              this.#severities.has(severity) &&
              [rule, ''].includes(this.#rule.value) &&
              this.#hasWords(`${asset.path} ${rule}`),
          ),
      );
  }

  #draw() {
    const matches = this.#matches();
    this.#rows.replaceChildren(...(matches.length > 0 ? [] : [div('more', muted('Nothing matches.'))]));
    const reach = matches.findIndex(({asset}) => asset === this.#asset);
    appendInParts(
      this.#rows,
      matches,
      reach < assetsAtOnce ? assetsAtOnce : reach + assetsAtOnce,
      ({asset, findings}) => {
        const cut = asset.path.lastIndexOf('/');
        const section = element(
          'section',
          {},
          this.#link(
            `asset ${standingOf(this.report, asset)}`,
            asset,
            undefined,
            `${asset.path.slice(cut + 1)} `,
            muted(asset.change ?? asset.kind),
            element('small', {}, ...countsOf(asset), asset.path.slice(0, cut + 1)),
          ),
        );
        appendInParts(
          section,
          findings,
          Math.max(findingsAtOnce, this.#finding ? findings.indexOf(this.#finding) + 2 : 0),
          (finding) => this.#link(`finding ${finding.severity}`, asset, finding, ...findingLabel(finding)),
        );
        const leftOut = asset.tally.reduce((sum, [, , count]) => sum + count, 0) - asset.findings.length;
        if (leftOut > 0) section.append(div('more muted', `${counted(leftOut, 'more finding')}, not on this page`));
        return section;
      },
    );
  }

  #link(className: string, asset: Asset, finding: Finding | undefined, ...children: (Node | string)[]) {
    const href = linkTo({asset: asset.path, finding: finding?.fingerprint});
    return element('a', {className, href, ariaCurrent: String(href === this.#current)}, ...children);
  }
}

export function countsOf(asset: Asset) {
  return (['error', 'warning', 'note'] as const).flatMap((severity) =>
    countOf(asset, severity) > 0
      ? [element('span', {className: `count ${severity}`}, counted(countOf(asset, severity), severity)), ' ']
      : [],
  );
}

function appendInParts<Item>(parent: HTMLElement, items: Item[], count: number, draw: (item: Item) => HTMLElement) {
  parent.append(...items.slice(0, count).map(draw));
  if (items.length <= count) return;
  const more = element('button', {className: 'more'}, `${(items.length - count).toLocaleString('en')} more`);
  more.onclick = () => {
    more.remove();
    appendInParts(parent, items.slice(count), 4 * count, draw);
  };
  parent.append(more);
}
