import {type Finding, onlyOn, type RiveAnimation, type RiveArtboard, type RiveFile, type Side} from '../data';
import {choice, div, keepingFocus, muted} from '../dom';
import {type Host, parts} from '../parts';
import {notePlace, readPlace} from '../place';

/** A state machine has no length, so the scrubber covers ten seconds of it at a time. */
const machineFrames = 600;
const machineRate = 60;

export const namesIn = (finding?: Finding) => (finding?.subject ?? '').split('/');

/** A part of a file, with what each side of a diff has of it. */
interface Pair<Part> {
  name: string;
  sides: Part[];
  only?: Side;
}

/** In the new side's order, and then what only the old side has. `old` is undefined outside a diff. */
function paired<Part extends {name: string}>(old: Part[] | undefined, now: Part[]): Pair<Part>[] {
  const kept = now.map((part): Pair<Part> => {
    const before = old?.find(({name}) => name === part.name);
    return {name: part.name, sides: before ? [before, part] : [part], only: old && !before ? 'new' : undefined};
  });
  const removed = (old ?? []).filter((part) => !now.some(({name}) => name === part.name));
  return [...kept, ...removed.map((part): Pair<Part> => ({name: part.name, sides: [part], only: 'old'}))];
}

/** An app shows the first artboard whatever its name, so one that was renamed is still compared. */
function pairedBoards(old: RiveArtboard[] | undefined, now: RiveArtboard[]) {
  const boards = paired(old, now);
  const renamed = boards.find(({only, sides}) => only === 'old' && sides[0] === old?.[0]);
  if (!renamed || boards[0].only !== 'new') return boards;
  return [
    {name: boards[0].name, sides: [...renamed.sides, ...boards[0].sides]},
    ...boards.slice(1).filter((each) => each !== renamed),
  ];
}

const labelOf = ({name, sides, only}: Pair<RiveArtboard>) =>
  sides[0].name === name ? onlyOn(name, only) : `${name} (was ${sides[0].name})`;

/** What an artboard can play: its state machines, and then its animations. */
function playablesOf({sides}: Pair<RiveArtboard>) {
  const [old, now] = sides.length > 1 ? sides : [undefined, sides[0]];
  const named = (names: string[]) => names.map((name) => ({name}));
  const machines = paired(old && named(old.machines), named(now.machines));
  return [
    ...machines.map(({name, only}) => ({name, only, isMachine: true, sides: [] as RiveAnimation[]})),
    ...paired(old?.animations, now.animations).map((pair) => ({...pair, isMachine: false})),
  ];
}

/** The position of what the finding names, or else of what an app would play. */
function firstPlayable(board: Pair<RiveArtboard>, finding?: Finding) {
  const all = playablesOf(board);
  const named = (isMachine: boolean) =>
    all.findIndex((each) => each.isMachine === isMachine && namesIn(finding).includes(each.name));
  const usual = all.findIndex(({name, isMachine}) => isMachine && name === board.sides.at(-1)?.defaultMachine);
  return [finding?.frames ? -1 : named(true), named(false), named(true), usual].find((position) => position >= 0) ?? 0;
}

export const absenceNotice = ({absent}: RiveFile) =>
  absent.length > 0 ? [muted(`Missing here, since the file does not hold them: ${absent.join(', ')}.`)] : [];

/** The last of `files` is the asset, and one before it is the old side of a diff. */
export async function showRive(host: Host, files: RiveFile[]) {
  const file = files[files.length - 1];
  const boards = pairedBoards(files.at(-2)?.artboards, file.artboards);
  if (boards.length === 0) throw new Error('it has no artboard');
  const inputs = div('row inputs');
  const player = await parts.rive(host, files, inputs, () => undefined);
  if (host.signal.aborted) return;
  const show = (position: number, play: number) => {
    const playables = playablesOf(boards[position]);
    const played = playables.at(play);
    host.controls.replaceChildren(
      choice('Artboard', boards.map(labelOf), position, (other) => turnTo(other, firstPlayable(boards[other]))),
      choice(
        'Play',
        playables.map(({name, only, isMachine}) =>
          onlyOn(`${isMachine ? 'state machine' : 'animation'} ${name}`, only),
        ),
        play,
        (other) => turnTo(position, other),
      ),
      ...absenceNotice(file),
      inputs,
    );
    const animation = played?.sides.at(-1);
    if (played && animation) {
      const end = Math.max(...played.sides.map(({last, fps}) => Math.round((last * animation.fps) / fps)));
      const frames = Array.from({length: Math.min(end - animation.first + 1, 1e6)}, (_, i) => animation.first + i);
      host.timeline.setRange(frames, animation.fps, animation);
    } else host.timeline.setRange(machineFrames, machineRate);
    player.choose({
      artboard: boards[position].name,
      formerly: boards[position].sides[0].name,
      position,
      [played?.isMachine ? 'machine' : 'animation']: played?.name,
    });
  };
  const turnTo = (position: number, play: number) => {
    host.dropFinding();
    notePlace({artboard: String(position), play: String(play)});
    player.mark();
    keepingFocus(() => show(position, play));
  };
  const place = readPlace();
  const named = Math.max(
    boards.findIndex(({name}) => namesIn(host.chosen).includes(name)),
    0,
  );
  if (boards[Number(place.artboard)]) show(Number(place.artboard), Number(place.play) || 0);
  else show(named, firstPlayable(boards[named], host.chosen));
  // A message about a change of pose begins with the node, or quotes it.
  if (!host.chosen?.held_to)
    player.mark(
      host.chosen?.message
        .match(/'([^']+)'/g)
        ?.map((name) => name.slice(1, -1))
        .find((name) => !namesIn(host.chosen).includes(name)),
    );
}
