import type {Finding, RiveFile} from '../data';
import {choice, div} from '../dom';
import {type Host, parts, type RiveChoice} from '../parts';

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
        (position) => show({...firstChoice({...file, artboards: [file.artboards[position]]}), artboard: position}),
      ),
      choice(
        'Play',
        [...machines.map((name) => `state machine ${name}`), ...animations.map(({name}) => `animation ${name}`)],
        chosen.machine ?? machines.length + (chosen.animation ?? 0),
        (position) =>
          show(
            position < machines.length
              ? {artboard, machine: position}
              : {artboard, animation: position - machines.length},
          ),
      ),
      inputs,
    );
    host.timeline.setRange(animation ? animation.frames + 1 : machineFrames, animation?.fps ?? 60);
    player.choose(chosen);
  };
  show(firstChoice(file, host.chosen));
  // A message about a change of pose begins with the node, or quotes it.
  player.mark(
    host.chosen?.message
      .match(/'([^']+)'/g)
      ?.map((name) => name.slice(1, -1))
      .find((name) => !namesIn(host.chosen).includes(name)),
  );
}
