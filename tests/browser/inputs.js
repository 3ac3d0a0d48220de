// The files that the tests of the page make in their scratch folder.
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';

import {scratch} from './browser.js';

export const read = (path) => readFileSync(join(scratch, path), 'utf8');

export function write(path, text) {
  mkdirSync(dirname(join(scratch, path)), {recursive: true});
  writeFileSync(join(scratch, path), text);
  return path;
}

/** `change` is given the numbers of each frame. */
export function editedClip(from, to, change, editHead = (head) => head) {
  const [head, rows] = read(from).split(/(?<=Frame Time:.*\n)/);
  const edited = rows
    .trim()
    .split('\n')
    .map((row, at) => change(row.split(' ').map(Number), at).join(' '));
  write(to, `${editHead(head)}${edited.join('\n')}\n`);
}

/** A glTF of two triangles that share an edge. `more` is given a function that stores numbers as an accessor. */
export function writeModel(name, more) {
  const [accessors, bufferViews, chunks] = [[], [], []];
  const store = (type, numbers, Store = Float32Array) => {
    const width = {SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4}[type];
    const bytes = Buffer.from(new Store(numbers).buffer);
    const bound = (pick) =>
      Array.from({length: width}, (_, axis) => pick(...new Store(numbers).filter((_, i) => i % width === axis)));
    bufferViews.push({buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length});
    chunks.push(bytes);
    const componentType = Store === Float32Array ? 5126 : 5123;
    return (
      accessors.push({
        bufferView: accessors.length,
        componentType,
        type,
        count: numbers.length / width,
        min: bound(Math.min),
        max: bound(Math.max),
      }) - 1
    );
  };
  const primitive = {
    attributes: {POSITION: store('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0])},
    indices: store('SCALAR', [0, 1, 2, 2, 1, 3], Uint16Array),
  };
  const rest = more(store, primitive);
  const bytes = Buffer.concat(chunks);
  const buffers = [{byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`}];
  writeFileSync(
    join(scratch, name),
    JSON.stringify({
      asset: {version: '2.0'},
      meshes: [{primitives: [primitive]}],
      accessors,
      bufferViews,
      buffers,
      ...rest,
    }),
  );
  return name;
}

export const clipOf = (node, path, input, output, name) => ({
  name,
  samplers: [{input, output}],
  channels: [{sampler: 0, target: {node, path}}],
});

export function skinned(store, primitive, lastWeight) {
  primitive.attributes.JOINTS_0 = store('VEC4', [0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0], Uint16Array);
  primitive.attributes.WEIGHTS_0 = store('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, lastWeight, 0, 0]);
  return {
    nodes: [
      {name: 'root', children: [1]},
      {name: 'tip', translation: [0, 1, 0]},
      {mesh: 0, skin: 0},
    ],
    skins: [{joints: [0, 1]}],
  };
}

/** A copy of the star, which `change` edits. */
export function editedStar(to, change) {
  const star = JSON.parse(read('demo/android/app/src/main/res/raw/star.json'));
  change(star);
  return write(to, JSON.stringify(star));
}

/** The walk with only every second frame, at half its rate. */
export function halvedWalk(to) {
  const [head, rows] = read('demo/clips/walk.bvh').split(/(?<=Frame Time:.*\n)/);
  const kept = rows
    .trim()
    .split('\n')
    .filter((_, at) => at % 2 === 0);
  return write(
    to,
    `${head.replace(/Frames:[^]*/, `Frames: ${kept.length}\nFrame Time: 0.0666667\n`)}${kept.join('\n')}\n`,
  );
}
