// The page shows what the verdict says.
import assert from 'node:assert/strict';

import {pixels, report, settle} from './browser.js';
import {editedClip, editedStar, halvedWalk, read, write} from './inputs.js';
import {assertChanges, button, countPixels, frame, hasText, inPage, openFinding} from './steps.js';

const isOrange = (red, _, blue) => red - blue > 70;
const chick = 'demo/gestures/out/chick';

inPage(
  'the old side of a diff is played by time, whatever its rate',
  () => report('diff', halvedWalk('slow.bvh'), 'demo/clips/walk.bvh'),
  async (page) => {
    await page.locator('#scrubber').fill('24');
    // The old figure is the thinner one, so the new one hides it where they coincide.
    const overlaid = await countPixels(page, isOrange);
    await button(page, 'Side by side').click();
    assert.ok(overlaid < (await countPixels(page, isOrange)) / 10);
    assert.equal(await page.getByTitle('only old').count(), 0);
  },
);

inPage(
  'a failed quality contract marks its figure, lists the worst clips, and gives their values',
  () => {
    for (const [position, name] of ['a', 'b', 'c'].entries())
      for (const side of ['v1', 'v2'])
        editedClip('demo/clips/walk.bvh', `${side}/${name}.bvh`, (row, at) =>
          row.map((value, channel) => value + (side === 'v2' && channel > 5 ? (at % 2) * (2 + position) : 0)),
        );
    return report('diff', 'v1', 'v2', '--contract', 'quality');
  },
  async (page) => {
    await hasText(page, '#other-faults', /fails? the run.*the mean of/);
    await hasText(page, '#quality tr.failed', /: failed/);
    assert.equal(await page.textContent('.tile.worse'), '3 worse on a figure that failed');
    assert.equal(await page.locator('a.asset.pass').count(), 0);
    const worst = page.locator('.regressions', {hasText: 'Worst for jitter'}).locator('li').first();
    const [, old, now] = (await worst.textContent()).match(/^v2\/c.bvh: (\S+) to (\S+)$/);
    await worst.locator('a').click();
    await settle(page);
    const cells = await page.locator('#figure-pairs tr.failed', {hasText: 'jitter'}).locator('td').allTextContents();
    assert.deepEqual(cells.slice(1), [old, now, 'worse']);
  },
);

inPage(
  'a run that fails on a warning says so',
  () => report('check', 'flawed/twitch.bvh', '--fail-on', 'warning'),
  (page) => hasText(page, 'header', /Failed.*A warning fails this run/),
);

inPage(
  'the overview counts what cannot be parsed or was not judged, and a note is no fault',
  () => {
    write('mixed/garbled.bvh', 'HIERARCHY\nROOT Hips\n{ nonsense');
    const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (5,), }".padEnd(117) + '\n';
    write(
      'mixed/plain.npy',
      Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'), Buffer.alloc(20)]),
    );
    write('mixed/take/fixed.bvh', read('demo/clips/walk.bvh'));
    editedClip('demo/clips/walk.bvh', 'mixed/take/raw.bvh', ([x, ...rest], at) => [x + at / 20, ...rest]);
    return report('view', 'mixed');
  },
  async (page) => {
    await hasText(page, '#not-checked', /2 files not checked.*garbled.bvh.*plain.npy/);
    assert.equal(await page.locator('a.asset.unchecked', {hasText: 'plain.npy'}).count(), 1);
    await hasText(page, '.groups tr:has-text("cleanup.foot-slide")', /Only notes, such as: .*the mean slide went/);
    await page.locator('a.asset', {hasText: 'garbled'}).click();
    await settle(page);
    await hasText(page, '#status', /Has errors/);
    await hasText(page, '#findings', /bvh.syntax/);
    await hasText(page, '#why-not', /It cannot be played. It is too damaged/);
  },
);

inPage(
  'bars spell their figures as the message does, and a figure that the message lacks has none',
  () => {
    write('bars/short.bvh', read('demo/clips/walk.bvh').replace(/Frames:.*/, 'Frames: 3069'));
    write(
      'bars/fade.trace.jsonl',
      read('demo/traces/greeting.off.trace.jsonl').replace(/("fades":\{"[^"]+":)[\d.]+/, '$11.3'),
    );
    return report('view', 'bars');
  },
  async (page) => {
    await openFinding(page, 'bvh.frame-count');
    await hasText(page, '.gauge', /3069/);
    await openFinding(page, 'is authored at 1.3 s');
    assert.equal(await page.locator('.gauge').count(), 0);
  },
);

inPage(
  'a calibration finding opens on its value',
  () => {
    editedClip('demo/clips/wave.bvh', 'calibrated.bvh', (row, at) =>
      row.map((value, channel) => value + (at === 0 && channel === 15 ? 80 : 0)),
    );
    return report('view', 'calibrated.bvh');
  },
  async (page) => {
    await openFinding(page, 'motion.calibration-frame');
    assert.equal(await frame(page), '0');
    await hasText(page, '.focus .plot', /measured([\d.]+)limit 45finding \1$/);
  },
);

inPage(
  "OpenPose's confidence has no value in a gap",
  () => {
    const points = Array.from({length: 25}, (_, part) => [200 + 9 * (part % 4), 100 + 12 * part, 0.8]).flat();
    for (const number of [0, 1, 2, 8, 9])
      write(
        `gappy/a_${String(number).padStart(12, '0')}_keypoints.json`,
        JSON.stringify({version: 1.3, people: [{pose_keypoints_2d: points}]}),
      );
    return report('view', 'gappy');
  },
  async (page) => {
    for (const [at, value] of [
      ['5', '–'],
      ['8', '0.8'],
    ]) {
      await page.locator('#scrubber').fill(at);
      assert.equal(await page.locator('.plot output').last().textContent(), value);
    }
  },
);

inPage(
  "a keyed track has its spec and its length, and a gesture's button plays its animation",
  () => report('view', 'broken/twitch'),
  async (page) => {
    assert.equal(await page.textContent('h2'), 'broken/twitch');
    await page.getByLabel('Gesture', {exact: true}).selectOption('waiting');
    const [, filmed, due] = (await page.locator('.plot').first().textContent()).match(
      /played.*spec.*filmed length ([\d.]+)spec length (\d+)/,
    );
    assert.ok(Number(due) < Number(filmed) / 2, `${due} of ${filmed}`);
    const pictureAt = async (at) => {
      await page.locator('#scrubber').fill(at);
      return pixels(page);
    };
    await button(page, 'celebrating').click();
    const byButton = await pictureAt('14');
    for (const name of ['waiting', 'celebrating']) await page.getByLabel('Gesture', {exact: true}).selectOption(name);
    assert.ok((await pictureAt('14')) === byButton);
  },
);

inPage(
  'a finding on an input opens on the state machine',
  () => report('view', 'broken/renamed-input'),
  async (page) => {
    await openFinding(page, 'wire.inputs');
    assert.equal(await page.getByLabel('Play', {exact: true}).inputValue(), 'the state machine');
  },
);

inPage(
  'a state machine is scrubbed both ways, with what the reader did',
  () => report('view', `${chick}/chick_babel_tuned_wired.riv`),
  async (page) => {
    const pictureAt = async (at) => {
      await page.locator('#scrubber').fill(at);
      return pixels(page);
    };
    const atRest = await pictureAt('30');
    await page.locator('#scrubber').fill('0');
    await button(page, 'celebrating').evaluate((each) => {
      each.click();
      document.querySelector('#play').click();
    });
    const early = await pictureAt('30');
    assert.ok(early !== atRest);
    assert.ok((await pictureAt('50')) !== early);
    assert.ok((await pictureAt('30')) === early);
  },
);

inPage(
  'a control follows what a click on the stage sets',
  () => report('view', 'controls/lamp.riv'),
  async (page) => {
    assert.equal(await button(page, 'on').getAttribute('aria-pressed'), 'false');
    await assertChanges(page, async () => {
      await page.locator('.stage canvas').click();
      await page.locator('button[aria-pressed="true"]', {hasText: /^on$/}).waitFor();
      await page.locator('#scrubber').fill('300');
    });
  },
);

inPage(
  'a Lottie file that begins late opens a finding on its frame, and gives its own number too',
  () => {
    const late = (star) => (star.ip = 10);
    return report(
      'diff',
      editedStar('late-1.json', late),
      editedStar('late-2.json', (star) => {
        late(star);
        star.layers[0].ks.r.k[1].s = [140];
      }),
    );
  },
  async (page) => {
    await openFinding(page, 'rotation');
    await hasText(page, '#frame', /^frame 49 of 49 .* the file numbers it 59$/);
  },
);

inPage(
  'a finding on a drawing opens at its time, and its filmstrip can be enlarged',
  () => {
    write('strict.toml', 'version = 1\n[rules.visual.unseen]\nmin_share = 100\n');
    return report('check', chick, '--render', '--select', 'visual.unseen', '--config', 'strict.toml');
  },
  async (page, path) => {
    const {findings} = JSON.parse(await page.textContent('#report')).assets.find((asset) => asset.findings.length > 0);
    const finding = findings.find(({worst_frame: worst}) => worst > 0);
    await openFinding(page, finding.message);
    await hasText(page, '#frame', new RegExp(` ${(finding.worst_frame / 30).toFixed(2)} s$`));
    const {width} = await page.locator('#chosen img').boundingBox();
    await page.getByTitle('Enlarge').click();
    assert.ok((await page.locator('dialog img').boundingBox()).width > 1.5 * width, path);
  },
);
