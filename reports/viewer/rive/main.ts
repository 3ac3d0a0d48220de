import makeRuntime, {type RiveCanvas} from '@rive-app/canvas-advanced';
import wasm from '@rive-app/canvas-advanced/rive.wasm';

import {bytesOf} from '../data';
import {parts} from '../parts';
import {controlsFor} from './controls';
import {Player} from './player';
import {Studio} from './studio';

let runtime: Promise<RiveCanvas> | undefined;

const startRuntime = () => makeRuntime({wasmBinary: wasm.buffer, locateFile: () => ''});

parts.studio = async () => new Studio(await startRuntime());

parts.rive = async (host, files, inputs, onInput) => {
  const rive = await (runtime ??= startRuntime());
  const players: Player[] = [];
  for (const [position, file] of files.entries()) {
    // The last argument keeps it from fetching hosted assets.
    const loaded = await rive.load(bytesOf(file.bytes), undefined, false);
    if (!loaded) throw new Error('the Rive runtime refuses the file');
    // A runtime that has trapped is not used again.
    players.push(
      new Player(
        rive,
        loaded,
        file,
        host,
        files.length > 1 ? ['old', 'new'][position] : '',
        () => (runtime = undefined),
      ),
    );
  }
  const newest = files[files.length - 1];
  return {
    choose({artboard, animation, machine}) {
      const board = newest.artboards[artboard];
      for (const player of players)
        player.choose(
          board.name,
          artboard,
          animation === undefined ? undefined : board.animations[animation].name,
          machine === undefined ? undefined : board.machines[machine],
        );
      inputs.replaceChildren(
        ...controlsFor(
          players.flatMap((player) => player.inputs()),
          board.animations.map(({name}) => name),
          (name) => {
            host.timeline.play(true);
            onInput(name);
          },
        ),
      );
    },
    mark: (node) => players.forEach((player) => player.mark(node)),
  };
};
