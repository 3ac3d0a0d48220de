import {type Finding, floatsOf, type Lane, type Plot} from '../data';
import {colour, div, element, palette} from '../dom';
import {type Host, parts} from '../parts';

const faults = ['gap', 'empty', 'unreadable', 'error'];

function addLane({lanes, timeline}: Host, {name, runs}: Lane) {
  const labels = [...new Set(runs.map(([, , label]) => label))];
  const tones = palette();
  const track = div(
    'track',
    ...runs.slice(0, 2000).map(([first, last, label]) => {
      const run = element(
        'i',
        {title: `${label}: frames ${first}–${last}`},
        name !== 'findings' && timeline.share(last + 1) - timeline.share(first) > 0.05 && label,
      );
      run.style.left = `${100 * Math.max(timeline.share(first - 0.5), 0)}%`;
      run.style.right = `${100 * (1 - timeline.share(last + 0.5))}%`;
      run.style.setProperty(
        '--tone',
        faults.includes(label)
          ? colour('error')
          : colour({warning: 'warning', down: 'pass'}[label] ?? 'none') || tones[labels.indexOf(label) % tones.length],
      );
      return run;
    }),
    div('playhead'),
  );
  track.onclick = ({clientX}) => {
    const {left, width} = track.getBoundingClientRect();
    timeline.hold(timeline.first + ((clientX - left) / width) * (timeline.last - timeline.first));
  };
  lanes.append(div('lane', element('span', {title: name}, name), track));
}

/** The lanes under the scrubber and the plots below them, with the chosen finding's plot first. */
export function showTracks(host: Host, findings: Finding[], lanes: Lane[], plots: Plot[]) {
  const runs: Lane['runs'] = findings
    .flatMap(({frames, severity}): Lane['runs'] =>
      frames && severity !== 'note' ? [[frames[0], frames[1], severity]] : [],
    )
    .reverse();
  host.lanes.replaceChildren();
  for (const lane of runs.length > 0 ? [{name: 'findings', runs}, ...lanes] : lanes) addLane(host, lane);
  const isChosen = (plot: Plot) => plot.findings.includes(host.chosen?.fingerprint ?? '');
  const ofOthers = plots.filter((plot) => plot.findings.length > 0 && !isChosen(plot));
  const tones = palette();
  host.plots.replaceChildren();
  for (const plot of [
    ...plots.filter(isChosen),
    ...plots.filter((each) => each.findings.length === 0),
    ...ofOthers.slice(0, 4),
  ]) {
    parts.plot(host, {
      title: plot.unit ? `${plot.title} (${plot.unit})` : plot.title,
      curves: plot.series.map(({name, values}, i) => ({
        name,
        x: host.timeline.frames,
        y: floatsOf(values),
        colour: tones[i % tones.length],
      })),
      levels: [
        {name: 'limit', value: plot.limit, colour: colour('error')},
        {name: 'finding', value: isChosen(plot) ? host.chosen?.measured : undefined, colour: colour('text')},
      ].flatMap(({value, ...level}) => (value === undefined ? [] : [{...level, values: [value], isNeeded: true}])),
      finding: isChosen(plot) ? host.chosen : undefined,
    });
  }
}
