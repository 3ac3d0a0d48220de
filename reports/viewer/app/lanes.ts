import {type Finding, floatsOf, type Lane, type Plot} from '../data';
import {colour, div, element, palette} from '../dom';
import {type Host, parts} from '../parts';

const faults = ['gap', 'empty', 'unreadable', 'error'];

/** Of a lane's width, which is not known until it is laid out. */
const shareOfALetter = 0.011;

const toneOf = (label: string, position: number) =>
  faults.includes(label)
    ? colour('error')
    : colour({warning: 'warning', down: 'pass'}[label] ?? 'none') || palette()[position % palette().length];

/** A label goes after the start of its run, or before the end of a run that is near the end of the lane. */
function spanOf({timeline}: Host, [first, last, label]: Lane['runs'][number]) {
  const [left, right, width] = [timeline.share(first), timeline.share(last), shareOfALetter * (label.length + 2)];
  const isLabelBefore = left + width > 1;
  return {
    isLabelBefore,
    left: isLabelBefore ? Math.min(left, right - width) : left,
    right: Math.max(right, left + width),
  };
}

/** Markers may overlap, or have no length. They are dealt into as many lanes as let every name be read. */
export function addMarkers(host: Host, {name, runs}: Lane) {
  const rows: Lane['runs'][] = [];
  for (const run of [...runs].sort(([a], [b]) => a - b)) {
    const row = rows.find((each) => spanOf(host, each[each.length - 1]).right < spanOf(host, run).left);
    if (row) row.push(run);
    else rows.push([run]);
  }
  rows.forEach((row, position) => addLane(host, {name: position === 0 ? name : '', runs: row}, true));
}

function addLane(host: Host, {name, runs}: Lane, isEachNamed = false) {
  const {lanes, timeline} = host;
  const labels = [...new Set(runs.map(([, , label]) => label))];
  const track = div(
    isEachNamed ? 'track named' : 'track',
    ...runs.slice(0, 2000).map(([first, last, label]) => {
      const hasRoom = name !== 'findings' && timeline.share(last + 1) - timeline.share(first) > 0.05;
      const run = element(
        'i',
        {
          title: `${label}: frames ${first}–${last}`,
          className: isEachNamed && spanOf(host, [first, last, label]).isLabelBefore ? 'late' : '',
        },
        (isEachNamed || hasRoom) && element('span', {}, label),
      );
      run.style.left = `${100 * Math.min(Math.max(timeline.share(first - 0.5), 0), 0.995)}%`;
      run.style.right = `${100 * Math.max(1 - timeline.share(last + 0.5), 0)}%`;
      run.style.setProperty('--tone', toneOf(label, labels.indexOf(label)));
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

/** With a break in the line wherever frames are missing. The values may end before the frames do. */
function curveOver(frames: ArrayLike<number>, values: Float32Array) {
  let usualStep = Infinity;
  for (let at = 1; at < values.length; ++at) usualStep = Math.min(usualStep, frames[at] - frames[at - 1]);
  const points = Array.from(values).flatMap((value, at) =>
    frames[at] - frames[at - 1] > usualStep
      ? [
          [frames[at - 1] + usualStep, NaN],
          [frames[at], value],
        ]
      : [[frames[at], value]],
  );
  return {x: points.map(([x]) => x), y: points.map(([, y]) => y)};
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
        ...curveOver(host.timeline.frames, floatsOf(values)),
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
