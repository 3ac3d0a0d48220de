import assert from 'node:assert/strict';
import {linkSync, mkdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

import {report, scratch, settle} from './browser.js';
import {assertChanges, button, frame, inPage, openAsset, openFinding, pictureAfter, saved} from './steps.js';
import './reviewing.js';
import './playing.js';
import './truth.js';
import './leads.js';
import './handling.js';

inPage(
  'a finding seeks to its frame, marks its joint, and has a link',
  () => report('view', 'flawed'),
  async (page) => {
    assert.equal(await page.textContent('h1'), 'Failed');
    await openFinding(page, 'Head turns');
    assert.match(await frame(page), /^1[23]$/);
    assert.match(await page.textContent('.captions'), /Head is marked/);
    assert.match(await page.locator('.plot').first().textContent(), /Head: turn.*limit 45/);
    await page.keyboard.press('Home');
    await assertChanges(page, () => page.keyboard.press('ArrowRight'));
    await page.reload();
    await settle(page);
    assert.equal(await frame(page), '1');
    assert.match(await page.textContent('#chosen'), /Head turns/);
    await page.keyboard.press(' ');
    await page.waitForFunction(() => document.querySelector('#scrubber').value !== '1');
  },
);

inPage(
  "search and filters narrow the list, and dark is the reader's choice",
  () => report('check', 'flawed'),
  async (page, path) => {
    assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
    await openAsset(page);
    await assertChanges(page, () => button(page, 'Light / dark').click());
    await page.getByRole('searchbox').fill('leftforearm shakes');
    assert.deepEqual(await page.locator('a.asset').allTextContents(), ['twitch.bvh bvh2 warnings 1 note flawed/']);
    await button(page, 'warnings').click();
    assert.equal(await page.locator('a.finding').count(), 0);
    assert.ok(!readFileSync(path, 'utf8').includes('@rive-app'), 'it carries a library that it does not use');
  },
  {colorScheme: 'dark'},
);

inPage(
  'a diff is overlaid or side by side, with its error',
  () => report('diff', 'demo/clips/wave.bvh', 'flawed/twitch.bvh'),
  async (page) => {
    await assertChanges(page, () => button(page, 'Side by side').click());
    assert.deepEqual(await page.locator('.captions span').allTextContents(), ['old', 'new']);
    assert.match(await page.textContent('.plots'), /largest distance from old to new/);
  },
);

inPage(
  'a pair of traces has the lanes of both sides',
  () =>
    report(
      'diff',
      '--contract',
      'corrective',
      'demo/traces/greeting.on.trace.jsonl',
      'demo/traces/greeting.off.trace.jsonl',
    ),
  async (page) => {
    for (const label of ['wave: frames 50–119', 'physics: frames 0–49', 'greet: frames 80–89'])
      assert.equal(await page.getByTitle(label).count(), 2);
    for (const side of ['old', 'new']) assert.equal(await page.getByTitle(`${side} state`).count(), 1);
    assert.match(await page.textContent('.plots'), /blend weights/);
    await page.getByTitle('greet: frames').last().click();
    assert.match(await frame(page), /^8[45]$/);
  },
);

inPage(
  'a skin has a heat map and stretch',
  () => report('view', 'demo/characters'),
  async (page) => {
    assert.deepEqual(await page.locator('.captions span').allTextContents(), ['LBS', 'one-hot', 'blocks']);
    for (const label of ['weight of LeftLeg', 'stretch'])
      await assertChanges(page, () => page.getByLabel('Colour', {exact: true}).selectOption({label}));
    await assertChanges(page, () => page.getByLabel('Clip', {exact: true}).selectOption({label: 'Wave'}));
  },
);

inPage(
  'OpenPose shows its gaps and empty frames',
  () => {
    mkdirSync(join(scratch, 'take'));
    for (const number of [0, 1, 2, 5, 6, 7]) {
      const points = Array.from({length: 25}, (_, part) => [
        200 + 9 * (part % 4) + number,
        100 + 12 * part,
        0.9,
      ]).flat();
      writeFileSync(
        join(scratch, `take/a_${String(number).padStart(12, '0')}_keypoints.json`),
        JSON.stringify({version: 1.3, people: number === 6 ? [] : [{pose_keypoints_2d: points}]}),
      );
    }
    return report('view', 'take');
  },
  async (page) => {
    await assertChanges(page, () => page.keyboard.press('ArrowRight'));
    assert.equal(await page.getByTitle('empty: frames 6–6').count(), 1);
    await openFinding(page, 'openpose.gap');
    assert.equal(await frame(page), '3');
    assert.equal(await page.textContent('.captions'), 'there is no file for this frame');
  },
);

inPage(
  'a take plays as a stick figure',
  () => report('view', 'demo/gestures/video/celebrating.json'),
  async (page) => {
    await assertChanges(page, () => page.locator('#scrubber').fill('17'));
    assert.match(await page.textContent('.stage'), /the performer/);
  },
);

inPage(
  'a gesture button and the viseme slider change what Rive plays',
  () => report('view', 'demo/gestures/out/chick/chick_babel_tuned_wired.riv'),
  async (page) => {
    const idle = await pictureAfter(page, '');
    assert.equal(await pictureAfter(page, ''), idle);
    for (const control of ['celebrating', 'viseme']) assert.notEqual(await pictureAfter(page, control), idle);
    await page.getByLabel('Play', {exact: true}).selectOption({label: 'animation celebrating'});
    await assertChanges(page, () => page.locator('#scrubber').fill('12'));
  },
);

inPage(
  'Lottie plays, with its markers',
  () => report('view', 'demo/android/app/src/main/res/raw/star.json'),
  async (page) => {
    await assertChanges(page, () => page.locator('#scrubber').fill('12'));
    await page.getByTitle('shine: frames 20–59').click();
    assert.match(await frame(page), /^(39|40)$/);
  },
);

inPage(
  'a bundle shows each stage of a curve beside its video',
  () => report('view', 'broken/shrug'),
  async (page) => {
    await openFinding(page, 'gesture.video-floor');
    assert.equal(await page.getByLabel('Gesture', {exact: true}).inputValue(), 'celebrating');
    assert.match(
      await page.locator('.plot').first().textContent(),
      /raw.*smoothed.*reduced.*played.*video floor.*limits/,
    );
    for (const screen of [0, 1]) await assertChanges(page, () => page.keyboard.press('Shift+ArrowRight'), screen);
  },
);

inPage(
  'names from assets stay text',
  () => {
    const name = '</script><!--<script><img src=x onerror=alert(1)>@APP@';
    writeFileSync(
      join(scratch, '<b>.bvh'),
      readFileSync(join(scratch, 'flawed/twitch.bvh'), 'utf8').replace('JOINT Head', `JOINT ${name}`),
    );
    return report('view', '<b>.bvh');
  },
  async (page) => {
    await openFinding(page, '</script><!--<script><img src=x');
    assert.equal(await page.textContent('h2'), '<b>.bvh');
    assert.equal(await page.locator('img').count(), 0);
  },
);

inPage(
  'the view is saved as a PNG, and as a WebM with each frame once',
  () => report('view', 'demo/clips/walk.bvh'),
  async (page) => {
    const png = await saved(page, 'Save PNG');
    assert.ok(png.subarray(1, 4).toString() === 'PNG' && png.length > 10_000);
    const {Input, BufferSource, WEBM} = await import('mediabunny');
    const video = new Input({source: new BufferSource(await saved(page, 'Record WebM')), formats: [WEBM]});
    const {packetCount, averagePacketRate} = await (await video.getPrimaryVideoTrack()).computePacketStats();
    assert.equal(packetCount, 1 + Number(await page.getAttribute('#scrubber', 'max')));
    assert.ok(Math.abs(averagePacketRate - 30) < 0.5, `${averagePacketRate} fps`);
  },
);

inPage(
  'a report on 5,000 assets stays small, plays the worst, and says what it left out',
  () => {
    mkdirSync(join(scratch, 'many'));
    for (let i = 0; i < 5000; ++i)
      linkSync(join(scratch, i === 4321 ? 'flawed/twitch.bvh' : 'demo/clips/walk.bvh'), join(scratch, `many/${i}.bvh`));
    return report('check', 'many');
  },
  async (page, path) => {
    assert.ok(statSync(path).size < 40e6);
    await openAsset(page);
    assert.equal(await page.textContent('h2'), 'many/4321.bvh');
    assert.equal(await page.locator('.stage canvas').count(), 1);
    assert.match(await page.textContent('#left-out'), /playback of 4,700 assets/);
  },
);
