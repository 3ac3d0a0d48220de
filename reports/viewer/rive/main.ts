import makeRuntime, {type RiveCanvas} from '@rive-app/canvas-advanced';
import wasm from '@rive-app/canvas-advanced/rive.wasm';

import {bytesOf} from '../data';
import {parts} from '../parts';
import {Controls} from './controls';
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
  let controls: Controls | undefined;
  // A listener or a bind may change what a control shows.
  host.timeline.on('frame', () => controls?.refresh());
  host.stage.addEventListener('pointerup', () => controls?.refresh(), {signal: host.signal});
  return {
    choose(choice) {
      host.timeline.elapsed = 0;
      controls = undefined;
      for (const player of players)
        player.choose({...choice, artboard: (player.side === 'old' && choice.formerly) || choice.artboard});
      const boards = files.flatMap(({artboards}) => artboards.filter(({name}) => name === choice.artboard));
      controls = new Controls(
        players.map((player) => player.inputs()),
        boards.flatMap(({animations}) => animations.map(({name}) => name)),
        (name) => {
          host.timeline.play(true);
          onInput(name);
        },
      );
      inputs.replaceChildren(...controls.elements);
    },
    press: (name) => controls?.press(name),
    mark: (node) => players.forEach((player) => player.mark(node)),
  };
};
