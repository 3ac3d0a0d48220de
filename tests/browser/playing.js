// The page plays all that an asset has.
import assert from 'node:assert/strict';

import {pixels, report, settle} from './browser.js';
import {clipOf, skinned, writeModel} from './inputs.js';
import {assertChanges, button, frame, inPage, openFinding} from './steps.js';

async function step(page) {
  await page.locator('#scrubber').focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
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
