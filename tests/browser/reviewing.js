// What the page says is true, and can be found and read.
import assert from 'node:assert/strict';
import {linkSync, mkdirSync} from 'node:fs';
import {join} from 'node:path';

import {pixels, report, scratch, settle} from './browser.js';
import {editedClip, read, write} from './inputs.js';
import {assertChanges, button, frame, inPage, openFinding} from './steps.js';

/** The plot beside the chosen finding: its value at the playhead, and the finding's own. */
async function plotted(page) {
  const plot = page.locator('.focus .plot');
  return [await plot.locator('output').textContent(), (await plot.textContent()).match(/finding (-?[\d.]+)$/)[1]];
}

inPage(
  'past the budget for findings, each failing asset still shows and is found',
  () => {
    // Long names make few findings fill the budget.
    const name = 'j'.repeat(3000);
    editedClip(
      'flawed/twitch.bvh',
      'long.bvh',
      (row) => row,
      (head) => head.replaceAll('JOINT ', `JOINT ${name}:`),
    );
    mkdirSync(join(scratch, 'long'));
    for (let i = 0; i < 700; ++i) linkSync(join(scratch, 'long.bvh'), join(scratch, `long/${i}.bvh`));
    return report('check', 'long', '--ignore', 'dataset');
  },
  async (page) => {
    assert.match(await page.textContent('#left-out'), /findings/);
    assert.equal(await page.textContent('.tile.warning'), '700 with warnings only');
    await button(page, 'motion.pop').click();
    await button(page, '600 more').click();
    await button(page, '200 more').click();
    assert.equal(await page.locator('a.asset.warning').count(), 700);
  },
);

inPage(
  "a finding's plot has the value that its rule measured",
  () => report('view', 'flawed'),
  async (page) => {
    for (const text of ['Head turns', 'LeftForeArm shakes']) {
      await openFinding(page, text);
      const [value, due] = await plotted(page);
      assert.equal(value, due);
    }
    await openFinding(page, 'slides along');
    await page.locator('#scrubber').fill('12');
    assert.deepEqual(await plotted(page), ['0.408', '0.408']);
    for (const part of ['.focus .plot', '.stage', '#scrubber']) {
      const {y, height} = await page.locator(part).boundingBox();
      assert.ok(y + height <= 800, `${part} is cut off`);
    }
  },
  {viewport: {width: 1280, height: 800}},
);

/** The share of the canvas's height between the first and the last row with a pixel of the figure's blue or orange. */
const heightOfFigure = (page, isOld = false) =>
  page.locator('.stage canvas').evaluate((canvas, isOld) => {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    const {data} = context.getImageData(0, 0, canvas.width, canvas.height);
    const rows = [];
    for (let at = 0; at < data.length; at += 4)
      if ((isOld ? -1 : 1) * (data[at + 2] - data[at]) > 70) rows.push(Math.floor(at / 4 / canvas.width));
    return rows.length > 0 ? (rows.at(-1) - rows[0]) / canvas.height : 0;
  }, isOld);

inPage(
  'a diff across a change of unit is plotted in one unit, with both figures on the stage',
  () => {
    const inMetres = (head) =>
      head.replace(/OFFSET .*/g, (line) => line.replace(/-?[\d.]+/g, (number) => number / 100));
    editedClip(
      'demo/clips/walk.bvh',
      'metres.bvh',
      ([x, y, z, ...turns]) => [x / 100 + 9, y / 100, z / 100, ...turns],
      inMetres,
    );
    return report('diff', 'demo/clips/walk.bvh', 'metres.bvh');
  },
  async (page) => {
    await openFinding(page, 'is moved by');
    const [value, due] = await plotted(page);
    assert.equal(value, due);
    assert.equal(await page.locator('.plots output').first().textContent(), due);
    for (const isOld of [false, true]) assert.ok((await heightOfFigure(page, isOld)) > 0.6);
  },
);

inPage(
  'the camera follows a jump in height, and the figure fills the stage',
  () => {
    editedClip('demo/clips/walk.bvh', 'lifted.bvh', ([x, y, ...rest], at) => [x, y + (at >= 55 ? 900 : 0), ...rest]);
    return report('view', 'lifted.bvh');
  },
  async (page) => {
    for (const at of ['10', '58']) {
      await page.locator('#scrubber').fill(at);
      await settle(page);
      assert.ok((await heightOfFigure(page)) > 0.65, `frame ${at}`);
    }
  },
);

inPage(
  'a passing note has no advice, and a finding without a series has a gauge',
  () => report('diff', '--contract', 'foot-cleanup', 'demo/clips/walk.bvh', 'demo/clips/walk.bvh'),
  async (page) => {
    await openFinding(page, 'the mean slide went');
    assert.equal(await page.locator('#chosen p').count(), 0);
    assert.match(await page.textContent('.gauge'), /measured.*limit/);
  },
);

inPage(
  'blend weights are given at their worst',
  () => {
    const lines = read('demo/traces/greeting.off.trace.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    [0.013, 0.3, 0.1].forEach((extra, at) => (lines[60 + at].layers[1].weight += extra));
    write('heavy.trace.jsonl', lines.map((line) => JSON.stringify(line) + '\n').join(''));
    return report('view', 'heavy.trace.jsonl');
  },
  async (page) => {
    await openFinding(page, 'the blend weights sum to 1.3');
    assert.deepEqual(await plotted(page), ['0.3', '0.3']);
  },
);

inPage(
  "OpenPose's confidence is that of the detected points",
  () => {
    mkdirSync(join(scratch, 'half'));
    for (const number of [0, 1, 2, 3]) {
      const points = Array.from({length: 25}, (_, part) =>
        part < 10 ? [200 + number, 100 + 12 * part, 0.8] : [0, 0, 0],
      );
      write(
        `half/a_${String(number).padStart(12, '0')}_keypoints.json`,
        JSON.stringify({version: 1.3, people: [{pose_keypoints_2d: points.flat()}]}),
      );
    }
    return report('view', 'half');
  },
  async (page) => assert.equal(await page.locator('.plot output').last().textContent(), '0.8'),
);

inPage(
  'a saved picture names a finding only while it shows it, and a link to no asset says so',
  () => report('view', 'flawed'),
  async (page) => {
    await openFinding(page, 'Head turns');
    const caption = () =>
      page.evaluate(() => {
        let last;
        CanvasRenderingContext2D.prototype.fillText = (text) => (last = text);
        [...document.querySelectorAll('button')].find(({textContent}) => textContent === 'Save PNG').click();
        return last;
      });
    assert.match(await caption(), /frame 12.*Head turns/);
    await page.keyboard.press('End');
    assert.equal(await caption(), 'flawed/twitch.bvh, frame 59');
    await page.evaluate(() => (location.hash = 'asset=gone.bvh'));
    assert.equal(await page.textContent('#absent'), 'gone.bvh is not in this report.');
  },
);

inPage(
  'it opens on an overview, with the worst asset first',
  () => {
    mkdirSync(join(scratch, 'ranked'));
    for (const [name, turn] of [
      ['a', 50],
      ['b', 120],
    ])
      editedClip('demo/clips/wave.bvh', `ranked/${name}.bvh`, (row, at) =>
        row.map((value, channel) => value + (at === 20 && channel === 15 ? turn : 0)),
      );
    write('ranked/c.usdz', 'PK');
    return report('view', 'ranked', '--select', 'motion.pop,file');
  },
  async (page) => {
    assert.match(await page.textContent('#not-checked'), /1 file not checked.*ranked\/c.usdz/);
    assert.match(await page.locator('.groups').first().textContent(), /motion.pop/);
    assert.match(await page.locator('.groups').last().textContent(), /ranked\//);
    assert.deepEqual(await page.locator('a.asset', {hasText: 'bvh'}).allTextContents(), [
      'b.bvh bvh1 warning ranked/',
      'a.bvh bvh1 warning ranked/',
    ]);
  },
);

inPage(
  'a curve is fitted, read, hidden and zoomed, beside its performer',
  () => report('view', 'demo/gestures/out/chick', '--select', 'gesture'),
  async (page) => {
    await page.locator('a.asset', {hasText: 'chick gesture'}).click();
    await page.getByLabel('Gesture', {exact: true}).selectOption('helping');
    await settle(page);
    assert.match(await page.textContent('.stage'), /MoCap of helping/);
    const plot = page.locator('.plot', {hasText: 'body.rotation'});
    const range = async () => (await settle(page), (await plot.getAttribute('data-range')).split(' ').map(Number));
    const [, end, low, high] = await range();
    assert.ok(high - low < 15, 'the axis spans the limits of ±15°, not the lean of 5°');
    await plot.scrollIntoViewIfNeeded();
    const {x, y, width} = await plot.locator('.u-over').boundingBox();
    await page.mouse.move(x + width / 4, y + 20);
    assert.match(await plot.textContent(), new RegExp(`at frame ${Math.round(end / 4)}`));
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 20, {steps: 4});
    await page.mouse.up();
    assert.ok((await range())[1] <= end / 2 + 2);
    const picture = () => plot.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await plot.getByRole('button', {name: 'played'}).click();
    await settle(page);
    assert.notEqual(await picture(), before);
  },
);

inPage(
  'the list follows the finding, and Space plays after any button',
  () => {
    editedClip('demo/clips/wave.bvh', 'pops.bvh', (row, at) =>
      row.map((value, channel) => value + (at % 6 === 3 && channel === 15 ? 80 : 0)),
    );
    return report('view', 'pops.bvh');
  },
  async (page) => {
    for (let i = 0; i < 9; ++i) {
      await page.keyboard.press('j');
      await settle(page);
    }
    const {y, height} = await page.locator('a.finding[aria-current="true"]').boundingBox();
    assert.ok(y > 100 && y + height <= 500);
    await button(page, 'On a frame').click();
    const before = await frame(page);
    await page.keyboard.press(' ');
    assert.equal(await page.textContent('#play'), 'Pause');
    await page.waitForFunction((start) => document.querySelector('#scrubber').value !== start, before);
  },
  {viewport: {width: 1280, height: 500}},
);

inPage(
  'the camera and the colouring outlast the theme, a change of clip and a reload',
  () => report('view', 'demo/characters'),
  async (page) => {
    await page.getByLabel('Colour', {exact: true}).selectOption('stretch');
    const {x, y} = await page.locator('.stage').boundingBox();
    await assertChanges(page, async () => {
      await page.mouse.move(x + 100, y + 100);
      await page.mouse.down();
      await page.mouse.move(x + 180, y + 110);
      await page.mouse.up();
    });
    await button(page, 'Light / dark').click();
    const dark = await pixels(page);
    for (const index of [1, 0]) await page.getByLabel('Clip', {exact: true}).selectOption({index});
    assert.ok((await pixels(page)) === dark, 'after a change of clip');
    await page.reload();
    assert.ok((await pixels(page)) === dark, 'after a reload');
    assert.equal(await page.getByLabel('Colour', {exact: true}).inputValue(), 'stretch');
    assert.match(page.url(), /camera=/);
  },
);
