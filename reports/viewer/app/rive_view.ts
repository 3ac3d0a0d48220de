import type {Finding, RiveFile} from '../data';
import {choice, div} from '../dom';
import {type Host, parts, type RiveChoice} from '../parts';
import {notePlace, readPlace} from '../place';

/** A state machine has no length, so the scrubber is only a clock. */
const machineFrames = 600;

export const namesIn = (finding?: Finding) => (finding?.subject ?? '').split('/');

function firstChoice({artboards}: RiveFile, finding?: Finding): RiveChoice {
  const names = namesIn(finding);
  const artboard = Math.max(
    artboards.findIndex(({name}) => names.includes(name)),
    0,
  );
  const {animations, machines} = artboards[artboard];
  const machine = machines.findIndex((name) => names.includes(name));
  const animation = animations.findIndex(({name}) => names.includes(name));
  if (machine >= 0 && !finding?.frames) return {artboard, machine};
  if (animation >= 0) return {artboard, animation};
  return machines.length > 0 ? {artboard, machine: 0} : {artboard, animation: animations.length > 0 ? 0 : undefined};
}

/** The fragment has the position in the menu, where the state machines come first. */
function choiceAt({artboards}: RiveFile, artboard: number, position: number): RiveChoice | undefined {
  const {machines, animations} = artboards[artboard] ?? {machines: [], animations: []};
  if (machines[position] !== undefined) return {artboard, machine: position};
  return animations[position - machines.length]
    ? {artboard, animation: position - machines.length}
    : artboards[artboard] && {artboard};
}

/** The last of `files` is the asset, and one before it is the old side of a diff. */
export async function showRive(host: Host, files: RiveFile[]) {
  const file = files[files.length - 1];
  if (file.artboards.length === 0) throw new Error('it has no artboard');
  const inputs = div('row');
  const player = await parts.rive(host, files, inputs, () => undefined);
  if (host.signal.aborted) return;
  const show = (chosen: RiveChoice) => {
    const {artboard} = chosen;
    const {animations, machines} = file.artboards[artboard];
    const animation = chosen.animation === undefined ? undefined : animations[chosen.animation];
    host.controls.replaceChildren(
      choice(
        'Artboard',
        file.artboards.map(({name}) => name),
        artboard,
        (position) => turnTo({...firstChoice({...file, artboards: [file.artboards[position]]}), artboard: position}),
      ),
      choice(
        'Play',
        [...machines.map((name) => `state machine ${name}`), ...animations.map(({name}) => `animation ${name}`)],
        chosen.machine ?? machines.length + (chosen.animation ?? 0),
        (position) => turnTo(choiceAt(file, artboard, position) ?? chosen),
      ),
      inputs,
    );
    if (animation)
      host.timeline.setRange(
        Array.from({length: Math.min(animation.last - animation.first + 1, 1e6)}, (_, i) => animation.first + i),
        animation.fps,
        animation,
      );
    else host.timeline.setRange(machineFrames, 60);
    player.choose(chosen);
  };
  const turnTo = (chosen: RiveChoice) => {
    const position = chosen.machine ?? file.artboards[chosen.artboard].machines.length + (chosen.animation ?? 0);
    host.dropFinding();
    notePlace({artboard: String(chosen.artboard), play: String(position)});
    player.mark();
    show(chosen);
  };
  const place = readPlace();
  show(choiceAt(file, Number(place.artboard), Number(place.play)) ?? firstChoice(file, host.chosen));
  // A message about a change of pose begins with the node, or quotes it.
  player.mark(
    host.chosen?.message
      .match(/'([^']+)'/g)
      ?.map((name) => name.slice(1, -1))
      .find((name) => !namesIn(host.chosen).includes(name)),
  );
}
