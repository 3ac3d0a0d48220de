// The page can be used: on a small screen, by keyboard, and on art of any colour.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';

import {report, settle} from './browser.js';
import {clipOf, editedStar, read, skinned, write, writeModel} from './inputs.js';
import {button, countPixels, hasText, inPage} from './steps.js';

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);

inPage(
  'many controls leave the stage in view, a slider takes fractions, and the backdrop can be chosen',
  () => report('view', 'controls/lamp.riv'),
  async (page) => {
    await page.getByLabel('bulb/width', {exact: true}).fill('40.5');
    assert.equal(await page.getByLabel('bulb/width, exactly').inputValue(), '40.5');
    await page
      .locator('.inputs')
      .evaluate((box) => box.append(...Array.from({length: 200}, () => box.lastChild.cloneNode(true))));
    assert.ok((await page.locator('.stage').boundingBox()).y < 300);
    await page.getByLabel('Backdrop').selectOption('black');
    await page.reload();
    await settle(page);
    assert.equal(
      await page.locator('.screen').evaluate((screen) => getComputedStyle(screen).backgroundColor),
      'rgb(0, 0, 0)',
    );
  },
);

inPage(
  'markers that overlap or have no length can all be read, and a missing image is told of',
  () =>
    report(
      'view',
      editedStar('crowded.json', (star) => {
        star.markers = [
          [0, 40, 'whole'],
          [0, 20, 'first half'],
          [10, 0, 'instant'],
          [59, 0, 'the very end'],
        ].map(([tm, dr, cm]) => ({tm, dr, cm}));
        star.assets = [{id: 'image', w: 9, h: 9, u: '', p: 'gone.png'}];
        star.layers.push({ty: 2, refId: 'image', ind: 9, ip: 0, op: 60, st: 0, ks: star.layers[0].ks});
      }),
    ),
  async (page) => {
    const lane = await page.locator('.track.named').first().boundingBox();
    const boxes = await Promise.all(
      (await page.locator('.track.named span').all()).map((label) => label.boundingBox()),
    );
    assert.equal(boxes.length, 4);
    for (const a of boxes) {
      assert.ok(a.x >= lane.x && a.x + a.width <= lane.x + lane.width + 1);
      for (const b of boxes) assert.ok(a === b || a.y !== b.y || a.x + a.width <= b.x || b.x + b.width <= a.x);
    }
    await hasText(page, '.captions', /images or text are missing/);
  },
);

/** A PNG that is one pixel wide: magenta above green. */
const twoColours = () =>
  execFileSync('/usr/bin/python3', [
    '-c',
    `import sys; from PIL import Image
Image.frombytes('RGB', (1, 2), bytes([255, 0, 255, 0, 255, 0])).save(sys.stdout.buffer, 'png')`,
  ]);

const textured = (name, uri) =>
  writeModel(name, (store, primitive) => {
    primitive.attributes.TEXCOORD_0 = store('VEC2', Array(4).fill([0.5, 0.25]).flat());
    primitive.material = 0;
    return {
      ...skinned(store, primitive, 0.5),
      materials: [{pbrMetallicRoughness: {baseColorTexture: {index: 0}}}],
      textures: [{source: 0}],
      images: [{uri}],
    };
  });

inPage(
  'a character has its texture, the right way up, and its terms are explained',
  () => report('view', textured('painted.gltf', write('paint.png', twoColours()))),
  async (page) => {
    const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 80;
    while ((await countPixels(page, (red, green) => Math.abs(red - green) > 80)) === 0) await settle(page);
    assert.ok((await countPixels(page, isMagenta)) > 5000);
    await hasText(page, '#terms', /LBSlinear blend skinning.*one-hot.*blocks/);
    await page.getByLabel('Colour', {exact: true}).selectOption('stretch');
    assert.equal(await countPixels(page, isMagenta), 0);
  },
);

inPage(
  'a texture that is not there is told of',
  () => report('view', textured('bare.gltf', 'nowhere.png')),
  (page) => hasText(page, 'main', /leaves out the textures that are missing/),
);

inPage(
  'a skeleton with no skin is drawn among its props',
  () =>
    report(
      'view',
      writeModel('crane.gltf', (store) => ({
        nodes: [
          ...[1, 2, 3, 4].map((child) => ({name: `arm ${child}`, translation: [0, 0.5, 0], children: [child]})),
          {name: 'hook', translation: [0.5, 0, 0]},
          {mesh: 0, translation: [1, 0, 0]},
        ],
        skins: [{joints: [0, 1, 2, 3, 4]}],
        animations: [
          {
            samplers: clipOf(0, 'rotation', store('SCALAR', [0, 1]), store('VEC4', [0, 0, 0, 1, 0, 0, 0.6, 0.8]))
              .samplers,
            channels: [0, 1, 2, 3, 4].map((node) => ({sampler: 0, target: {node, path: 'rotation'}})),
          },
        ],
      })),
    ),
  async (page) => {
    assert.equal(await page.getByLabel('Show', {exact: true}).inputValue(), 'skin');
    assert.ok((await countPixels(page, (red, _, blue) => blue - red > 70)) > 100);
  },
);

inPage(
  'a menu keeps the focus, and keys reach the main pane and the list of keys',
  () => report('view', 'demo/characters'),
  async (page) => {
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    assert.equal(await focused(page), 'MAIN');
    await page.keyboard.press('?');
    await hasText(page, 'dialog', /Space.*play or pause.*S.*the skeleton's size/);
    await page.keyboard.press('Escape');
    await page.getByLabel('Clip', {exact: true}).focus();
    await page.keyboard.press('ArrowDown');
    assert.equal(await focused(page), 'Clip');
  },
);

inPage(
  'Enter opens the first match, a folder is no prefix of another, and the tables fit a phone',
  () => {
    for (const folder of ['set 1', 'set 11']) write(`sets/${folder}/twitch.bvh`, read('flawed/twitch.bvh'));
    return report('view', 'sets');
  },
  async (page) => {
    for (const table of await page.locator('.groups').all())
      assert.ok(await table.evaluate(({scrollWidth, clientWidth}) => scrollWidth <= clientWidth));
    assert.ok((await button(page, 'motion.jitter').boundingBox()).height < 25, 'the name of a rule is broken');
    await button(page, 'sets/set 1/').click();
    assert.deepEqual(await page.locator('a.asset').evaluateAll((links) => links.map(({hash}) => hash)), [
      '#asset=sets%2Fset+1%2Ftwitch.bvh',
    ]);
    await page.getByRole('searchbox').fill('shakes');
    await page.keyboard.press('Enter');
    await hasText(page, '#chosen', /LeftForeArm shakes/);
  },
  {viewport: {width: 420, height: 800}},
);
