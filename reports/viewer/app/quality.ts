import type {Asset, QualityRow, Report} from '../data';
import {div, element, figure, muted, tableRow} from '../dom';
import {linkTo} from '../place';
import {failedFigures} from './standing';

const mostRegressions = 5;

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

/** The clips that got most worse on one figure. */
function regressions({assets}: Report, metric: string) {
  const worse = assets.flatMap(({path, figures = []}) =>
    figures
      .filter(([own, , , , trend]) => own === metric && trend > 0)
      .map(([, clip, old, now]) => ({path, clip, old, now})),
  );
  worse.sort((a, b) => Math.abs(b.now - b.old) - Math.abs(a.now - a.old));
  const items = worse
    .slice(0, mostRegressions)
    .map(({path, clip, old, now}) =>
      element(
        'li',
        {},
        element('a', {href: linkTo({asset: path, clip})}, `${path} ${clip}`.trim()),
        `: ${figure(old)} to ${figure(now)}`,
      ),
    );
  return items.length > 0 && div('regressions', element('b', {}, `Worst for ${metric}`), element('ol', {}, ...items));
}

/** Nothing unless some clip got better or worse. */
export function qualityTable(report: Report) {
  const rows = report.quality ?? [];
  if (!rows.some((row) => row.better + row.worse > 0)) return undefined;
  const failed = failedFigures(report);
  const legend = div('', element('b', {className: 'old'}, 'old'), ' and ', element('b', {className: 'new'}, 'new'));
  const heading = ['figure', 'old mean', 'new mean', 'old p95', 'new p95', 'change (95%)', 'better', 'worse', legend];
  const lineOf = (row: QualityRow) =>
    tableRow(
      'td',
      [
        [row.metric, row.unit].filter(Boolean).join(', ') + (failed.has(row.metric) ? ': failed' : ''),
        ...[row.old.mean, row.new.mean, row.old.p95, row.new.p95].map(figure),
        row.interval.map(figure).join(' to '),
        String(row.better),
        String(row.worse),
        histogram(row),
      ],
      failed.has(row.metric) ? 'failed' : '',
    );
  const failedFirst = [...rows].sort((a, b) => Number(failed.has(b.metric)) - Number(failed.has(a.metric)));
  return element(
    'details',
    {id: 'quality', className: 'card figures', open: true},
    element('summary', {}, 'Quality'),
    ...[...failed].map((metric) => regressions(report, metric)),
    element('table', {}, tableRow('th', heading), ...failedFirst.map(lineOf)),
  );
}

/** One asset's figures on both sides of a diff. */
export function figurePairs(report: Report, {figures = []}: Asset) {
  const hasFailed = ([metric, , , , trend]: (typeof figures)[number]) => trend > 0 && failedFigures(report).has(metric);
  const lines = [...figures]
    .sort((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)) || b[4] - a[4])
    .map((pair) => {
      const [metric, clip, old, now, trend] = pair;
      const name = [clip, metric, report.quality?.find((row) => row.metric === metric)?.unit]
        .filter(Boolean)
        .join(', ');
      return tableRow(
        'td',
        [name, figure(old), figure(now), ['better', '', 'worse'][trend + 1]],
        hasFailed(pair) ? 'failed' : '',
      );
    });
  return (
    lines.length > 0 &&
    element(
      'details',
      {id: 'figure-pairs', className: 'card figures', open: report.contract === 'quality'},
      element('summary', {}, 'Old and new figures'),
      element('table', {}, tableRow('th', ['figure', 'old', 'new', '']), ...lines),
    )
  );
}
