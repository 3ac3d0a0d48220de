import {type Bundle, type Channel, floatsOf, type RiveFile} from '../data';
import {choice, colour, div} from '../dom';
import {type Chart, type Host, parts} from '../parts';
import {notePlace, readPlace} from '../place';
import {renewable} from './renewable';
import {absenceNotice, namesIn} from './rive_view';
import {showStickFigure} from './stick_figure';

/** Shoulders, elbows, wrists and hips, left before right, and then the neck and the head. */
const landmarks = {
  perFrame: 10,
  bones: [
    [0, 1],
    [0, 2],
    [2, 4],
    [1, 3],
    [3, 5],
    [8, 9],
  ] as [number, number][],
  leftSide: [0, 2, 4],
  trunk: [0, 1, 7, 6],
  head: 9,
};
const stages = [
  ['raw', 'muted', 1],
  ['smoothed', 'accent', 1.5],
  ['reduced', 'old', 1],
  ['played', 'pass', 3],
  ['specKeys', 'spec', 1.5],
] as const;
/** What these rules find shows only while the state machine plays. */
const rulesOnTheMachine = ['wire.reachable', 'wire.inputs'];

function chartOf(channel: Channel, fps: number): Chart {
  const curves = stages.flatMap(([name, tone, width]) => {
    const points = floatsOf(channel[name] ?? '');
    const curve = {
      name: name === 'specKeys' ? 'spec' : name,
      width,
      colour: colour(tone),
      hasPoints: name === 'reduced',
      x: points.filter((_, i) => i % 2 === 0).map((seconds) => seconds * fps),
      y: points.filter((_, i) => i % 2 === 1),
    };
    return points.length > 0 ? [curve] : [];
  });
  const levels: Chart['levels'] = [];
  if (channel.spec) levels.push({name: 'spec', values: channel.spec, colour: colour('spec'), isNeeded: true});
  if (channel.floor !== undefined)
    levels.push({name: 'video floor', values: [-channel.floor, channel.floor], colour: colour('text'), isNeeded: true});
  if (channel.limits) levels.push({name: 'limits', values: channel.limits, colour: colour('error')});
  const lastOf = (name: string) => curves.find((curve) => curve.name === name)?.x.at(-1);
  const moments = [
    {name: 'filmed length', frame: lastOf('reduced'), colour: colour('old')},
    {name: 'spec length', frame: channel.specFrames, colour: colour('spec')},
  ].flatMap(({frame, ...moment}) => (frame === undefined ? [] : [{...moment, frame}]));
  return {title: `${channel.name} (${channel.unit})`, curves, levels, moments};
}

/** The wired file beside the video that it came from, and each channel's curve at every stage between. */
export async function showBundle(page: Host, bundle: Bundle, file?: RiveFile) {
  const [gestureName, channelName = ''] = namesIn(page.chosen);
  const artboard = Math.max(file?.artboards.findIndex(({name}) => name === bundle.artboard) ?? 0, 0);
  const board = file?.artboards[artboard];
  const inputs = div('row inputs');
  const renew = renewable(page);
  const named = bundle.gestures.findIndex(({name}) => name === gestureName);
  const place = readPlace();
  const isAboutMachine = rulesOnTheMachine.includes(page.chosen?.rule ?? '');
  let isLive = (place.play ? place.play === '1' : named < 0 || isAboutMachine) && (board?.machines.length ?? 0) > 0;

  const showSources = (position: number) => {
    if (named >= 0 && position !== named) page.dropFinding();
    notePlace({gesture: bundle.gestures[position].name, play: String(Number(isLive))});
    const host = renew();
    const {name, channels, performer} = bundle.gestures[position];
    const charts = channels.map((channel) => chartOf(channel, bundle.fps)).filter(({curves}) => curves.length > 0);
    gestures.select.selectedIndex = position;
    host.timeline.setRange(
      Math.ceil(Math.max(bundle.fps, ...charts.flatMap(({curves}) => curves.map(({x}) => x[x.length - 1])))) + 1,
      bundle.fps,
    );
    host.plots.replaceChildren();
    const isChosen = ({title}: Chart) =>
      position === named && host.chosen !== undefined && title.startsWith(`${channelName} `);
    for (const chart of [...charts.filter(isChosen), ...charts.filter((each) => !isChosen(each))])
      parts.plot(host, {...chart, finding: isChosen(chart) ? host.chosen : undefined});
    const points = floatsOf(performer?.points ?? '');
    showStickFigure(host, {...landmarks, points}, () => {
      if (!performer) return {caption: `${name} has no performer to show`};
      const index = Math.min(
        Math.floor((host.timeline.frame / bundle.fps) * performer.fps),
        points.length / 3 / landmarks.perFrame - 1,
      );
      return {index, caption: `${performer.source} of ${name}, frame ${index}`};
    });
  };
  const player =
    file &&
    board &&
    (await parts.rive(page, [file], inputs, (input) => {
      const position = bundle.gestures.findIndex(({name}) => name === input);
      if (position >= 0) (isLive ? showSources : show)(position);
    }));
  if (page.signal.aborted) return;
  const show = (position: number) => {
    showSources(position);
    modes.select.selectedIndex = Number(isLive);
    player?.choose({
      artboard: board?.name ?? '',
      position: artboard,
      ...(isLive ? {machine: board?.defaultMachine} : {animation: bundle.gestures[position].name}),
    });
    player?.mark(position === named ? bundle.nodes[channelName.split('.')[0]] : undefined);
  };
  const gestures = choice(
    'Gesture',
    bundle.gestures.map(({name}) => name),
    0,
    (position) => {
      isLive = false;
      show(position);
    },
  );
  const modes = choice('Play', board?.machines.length ? ['its animation', 'the state machine'] : [], 0, (position) => {
    isLive = position === 1;
    show(gestures.select.selectedIndex);
  });
  page.plots.classList.add('dashboard');
  page.controls.append(gestures, modes, ...(file ? absenceNotice(file) : []), inputs);
  show(
    Math.max(
      bundle.gestures.findIndex(({name}) => name === (place.gesture ?? gestureName)),
      0,
    ),
  );
  if (isLive && isAboutMachine && named >= 0 && !place.inputs) player?.press(gestureName);
}
