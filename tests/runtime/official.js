// Rive's official web runtime, without a browser.
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import makeRuntime from '@rive-app/canvas-advanced';

const wasmBinary = readFileSync(createRequire(import.meta.url).resolve('@rive-app/canvas-advanced/rive.wasm'));

globalThis.document = {createElement: () => ({getContext: () => null})};
globalThis.navigator ??= {};
globalThis.Path2D = class {};
// The runtime logs to standard output, which carries our answer.
console.log = console.error;

export function start() {
  return makeRuntime({wasmBinary});
}

/** Null if the runtime refuses the file. Assets are claimed, since decoding them needs a browser. */
export function load(rive, path) {
  return rive.load(
    new Uint8Array(readFileSync(path)),
    new rive.CustomFileAssetLoader({loadContents: () => true}),
    false,
  );
}
