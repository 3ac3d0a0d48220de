import type {Report} from '../data';
import {counted, element, muted} from '../dom';
import {showHelp} from './help';

export function showVerdict(header: HTMLElement, report: Report, switchTheme: () => void) {
  const {summary} = report;
  const verdict = summary.gate === 'pass' ? 'Passed' : 'Failed';
  const tally = (count: number, noun: string) =>
    element('b', {className: count > 0 ? noun : 'note'}, counted(count, noun));
  const unplayed = report.assets.filter((asset) => asset.isLeftOut).length;
  const leftOut = [
    unplayed > 0 && `the playback of ${counted(unplayed, 'asset')}`,
    report.findingsLeftOut > 0 && counted(report.findingsLeftOut, 'finding'),
  ].filter(Boolean);
  document.title = `${verdict} · animaudit`;
  header.append(
    element('button', {id: 'skip', onclick: () => document.querySelector('main')?.focus()}, 'Skip to the main pane'),
    element('h1', {className: summary.gate === 'pass' ? 'pass' : 'error'}, verdict),
    ...(report.fail_on === 'error'
      ? []
      : [
          element(
            'b',
            {id: 'fail-on', className: report.fail_on},
            `A ${report.fail_on} fails this run (--fail-on ${report.fail_on})`,
          ),
        ]),
    element('span', {}, counted(summary.assets, 'asset')),
    tally(summary.errors, 'error'),
    tally(summary.warnings, 'warning'),
    tally(summary.notes, 'note'),
    muted(
      [
        summary.baselined > 0 && `${summary.baselined} in the baseline`,
        summary.waived > 0 && `${summary.waived} waived`,
      ]
        .filter(Boolean)
        .join(', '),
    ),
    element('span', {className: 'grow'}),
    muted(
      [`animaudit ${report.tool.version}`, report.command, report.contract, `${report.profile} profile`]
        .filter(Boolean)
        .join(' · '),
    ),
    element('a', {href: '#overview'}, 'Overview'),
    element('button', {onclick: showHelp}, 'Keys and terms'),
    element('button', {onclick: switchTheme}, 'Light / dark'),
  );
  if (leftOut.length > 0)
    header.append(
      element(
        'p',
        {id: 'left-out', className: 'muted'},
        `To stay small, this page leaves out ${leftOut.join(' and ')}. The worst were kept; “animaudit view PATH” shows any asset.`,
      ),
    );
}
