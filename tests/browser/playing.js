// The page plays all that an asset has.
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';

import {pixels, report, scratch, settle} from './browser.js';
import {assertChanges, button, frame, inPage, openFinding} from './steps.js';

async function step(page) {
  await page.locator('#scrubber').focus();
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
}

inPage(
  'a gesture releases the last one, and idle releases all',
  () => report('view', 'demo/gestures/out/chick/chick_babel_tuned_wired.riv'),
  async (page) => {
    const lit = () => page.locator('main button[aria-pressed="true"]').allTextContents();
    for (const name of ['celebrating', 'thinking']) await button(page, name).click();
    assert.deepEqual(await lit(), ['thinking']);
    await page.reload();
    await settle(page);
    assert.deepEqual(await lit(), ['thinking']);
    await button(page, 'idle').click();
    assert.ok(!(await lit()).includes('thinking'));
  },
);

inPage(
  'a Rive animation bounces within its work area',
  () => report('view', 'controls/lamp.riv'),
  async (page) => {
    await page.getByLabel('Play', {exact: true}).selectOption('animation sway');
    assert.deepEqual([await frame(page), await page.getAttribute('#scrubber', 'max')], ['20', '40']);
    // The test makes the clock, so that each tick is a sixtieth of a second.
    const frames = await page.evaluate(async () => {
      const waiting = [];
      const real = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      await new Promise((done) => real(() => real(done)));
      const tick = (number) => waiting.splice(0).forEach((callback) => callback(1e6 + number * 16.67));
      tick(0);
      document.querySelector('#play').click();
      return Array.from({length: 13}, (_, i) => (tick(i + 1), document.querySelector('#scrubber').valueAsNumber));
    });
    assert.deepEqual(frames, [22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 38, 36, 34]);
  },
);

inPage(
  'Rive has a control for each kind of property, takes the pointer, and keeps its artboard',
  () => report('view', 'controls/lamp.riv'),
  async (page) => {
    assert.equal(await page.getByLabel('label', {exact: true}).inputValue(), 'desk');
    assert.deepEqual(await page.getByLabel('mood', {exact: true}).locator('option').allTextContents(), [
      'calm',
      'bright',
    ]);
    for (const act of [
      () => page.getByLabel('tint').fill('#0000ff'),
      () => page.getByLabel('bulb/width, exactly').fill('70'),
      () => page.locator('.stage canvas').click(),
    ])
      await assertChanges(page, async () => (await act(), step(page)));
    await page.getByLabel('Artboard', {exact: true}).selectOption('Room');
    await step(page);
    await assertChanges(page, async () => (await button(page, 'lamp/on').click(), step(page)));
    await button(page, 'Light / dark').click();
    await settle(page);
    assert.equal(await button(page, 'lamp/on').getAttribute('aria-pressed'), 'true');
  },
);

/** A glTF of two triangles that share an edge. `more` is given a function that stores numbers as an accessor. */
function writeModel(name, more) {
  const [accessors, bufferViews, chunks] = [[], [], []];
  const store = (type, numbers, Store = Float32Array) => {
    const width = {SCALAR: 1, VEC3: 3, VEC4: 4}[type];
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

const clipOf = (node, path, input, output, name) => ({
  name,
  samplers: [{input, output}],
  channels: [{sampler: 0, target: {node, path}}],
});

function skinned(store, primitive, lastWeight) {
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

inPage(
  'a morph target plays',
  () =>
    report(
      'view',
      writeModel('morph.gltf', (store, primitive) => {
        primitive.targets = [{POSITION: store('VEC3', [0, 0, 0, 0, 0, 0, 0, 0, 0, -0.4, -0.4, 0])}];
        return {
          nodes: [{mesh: 0}],
          animations: [clipOf(0, 'weights', store('SCALAR', [0, 1]), store('SCALAR', [0, 1]))],
        };
      }),
    ),
  (page) => assertChanges(page, () => page.keyboard.press('End')),
);

inPage(
  'a nearly constant plot is drawn, and short clips leave their room to a long one',
  () =>
    report(
      'view',
      writeModel('clips.gltf', (store, primitive) => {
        const creep = store('VEC3', [0, 1, 0, 1e-7, 1, 0]);
        const clip = (seconds, name) => clipOf(1, 'translation', store('SCALAR', [0, seconds]), creep, name);
        return {
          ...skinned(store, primitive, 0.5),
          animations: [clip(30, 'long'), ...Array.from({length: 99}, (_, i) => clip(0.2, `short ${i}`))],
        };
      }),
    ),
  async (page) => {
    assert.ok((await page.locator('.plot canvas').count()) > 0);
    assert.equal(await page.getAttribute('#scrubber', 'max'), '900');
  },
);

inPage(
  'a vertex with bad weights is marked',
  () =>
    report(
      'view',
      writeModel('heavy.gltf', (store, primitive) => skinned(store, primitive, 0.9)),
    ),
  async (page) => {
    await assertChanges(page, () => openFinding(page, 'skin.weight-sum'));
    assert.match(await page.textContent('.captions'), /the vertices at fault are marked/);
  },
);

inPage(
  "borrowed motion plays on the body in SMPL's layout",
  () => report('view', 'bodies/smpl-layout.npz', '--motion', 'demo/clips/walk.bvh'),
  async (page) => {
    const first = await pixels(page);
    await page.locator('#scrubber').fill('9');
    assert.notEqual(await pixels(page), first);
  },
);
