import {type Asset, countOf, type Finding, type Report} from '../data';
import {counted, div, element, muted, toggle} from '../dom';
import {findingLabel} from './finding_label';
import {isTyping} from './keys';
import {linkTo} from '../place';

const assetsAtOnce = 100;
const findingsAtOnce = 6;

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
    const severities = [...this.#severities].map((severity) =>
      toggle(`${severity}s`, true, (isOn) => {
        this.#severities[isOn ? 'add' : 'delete'](severity);
        this.#draw();
      }),
    );
    nav.append(div('filters row', this.#search, ...severities, div('row grow', this.#rule, this.#kind)), this.#rows);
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

  narrow({rule = '', words = ''}) {
    [this.#rule.value, this.#search.value] = [rule, words];
    this.#draw();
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
    const next = links.slice(links.findIndex(({href}) => href === this.#current) + 1).find(({finding}) => finding);
    if (next) location.hash = next.href;
  }

  #matches() {
    const words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const hasWords = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const wantsFindings = this.#rule.value !== '' || this.#severities.size < 3;
    return this.report.assets
      .filter((asset) => [asset.kind, ''].includes(this.#kind.value))
      .map((asset) => ({
        asset,
        findings: asset.findings.filter(
          ({rule, severity, message, clip = ''}) =>
            this.#severities.has(severity) &&
            [rule, ''].includes(this.#rule.value) &&
            hasWords(`${asset.path} ${rule} ${clip} ${message}`),
        ),
      }))
      .filter(
        ({asset, findings}) =>
          findings.length > 0 ||
          (!wantsFindings && hasWords(asset.path)) ||
          // The tally has the findings that were left out of the page.
          asset.tally.some(
            ([severity, rule]) =>
              this.#severities.has(severity) &&
              [rule, ''].includes(this.#rule.value) &&
              hasWords(`${asset.path} ${rule}`),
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
        const gravest = asset.tally.at(0)?.[0] ?? 'pass';
        const section = element(
          'section',
          {},
          this.#link(
            `asset ${gravest === 'note' ? 'pass' : gravest}`,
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

function countsOf(asset: Asset) {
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
