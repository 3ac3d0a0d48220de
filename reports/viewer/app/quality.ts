import type {QualityRow} from '../data';
import {div, element, figure, muted} from '../dom';

/** The old and the new bar of each bin stand side by side. */
function histogram(row: QualityRow) {
  const tallest = Math.max(...row.old.counts, ...row.new.counts);
  const bars = row.old.counts.flatMap((_, bin) =>
    (['old', 'new'] as const).map((side) => {
      const count = row[side].counts[bin];
      const bar = element('i', {className: side, title: `${side}: ${count}`});
      bar.style.height = `${(100 * count) / tallest}%`;
      return bar;
    }),
  );
  return div('histogram', muted('0'), ...bars, muted(figure(row.top)));
}

/** Nothing unless some clip got better or worse. */
export function qualityTable(rows: QualityRow[]) {
  if (!rows.some((row) => row.better + row.worse > 0)) return undefined;
  const line = (tag: 'th' | 'td', cells: (string | Node)[]) =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const legend = div('', element('b', {className: 'old'}, 'old'), ' and ', element('b', {className: 'new'}, 'new'));
  const heading = ['figure', 'old mean', 'new mean', 'old p95', 'new p95', 'change (95%)', 'better', 'worse', legend];
  const lines = rows.map((row) =>
    line('td', [
      [row.metric, row.unit].filter(Boolean).join(', '),
      ...[row.old.mean, row.new.mean, row.old.p95, row.new.p95].map(figure),
      row.interval.map(figure).join(' to '),
      String(row.better),
      String(row.worse),
      histogram(row),
    ]),
  );
  return element(
    'details',
    {id: 'quality', className: 'card', open: true},
    element('summary', {}, 'Quality'),
    element('table', {}, line('th', heading), ...lines),
  );
}
