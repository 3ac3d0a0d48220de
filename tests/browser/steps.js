// What the tests of the page share: one browser, a copy of the fixtures, and the steps of a reader.
import assert from 'node:assert/strict';
import {cpSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';

import {checkout, launch, open, pixels, scratch, settle} from './browser.js';

const longestStall = 120_000;

let browser;
before(async () => {
  cpSync(join(checkout, 'fixtures'), scratch, {recursive: true});
  browser = await launch();
});
after(() => browser.close());

export function inPage(name, make, check, options) {
  test(name, async () => {
    const path = make();
    const {page, problems} = await open(browser, path, options);
    await check(page, path);
    assert.deepEqual(problems, []);
    await page.context().close();
  });
}

export async function assertChanges(page, action, screen = 0) {
  const before = await pixels(page, screen);
  assert.equal(await pixels(page, screen), before, 'it changes by itself');
  await action();
  assert.notEqual(await pixels(page, screen), before);
}

export async function openFinding(page, text) {
  await page.locator('a.finding', {hasText: text}).first().click();
  await page.locator('#chosen', {hasText: text}).waitFor();
  await settle(page);
}

export const frame = (page) => page.locator('#scrubber').inputValue();
export const button = (page, name) => page.getByRole('button', {name, exact: true});

/** Steps the machine by keyboard, so that the picture does not depend on how fast the test runs. */
export async function pictureAfter(page, press) {
  await page.reload();
  await settle(page);
  await page.evaluate((name) => {
    const control = [...document.querySelectorAll('button, input')].find(
      (each) => (each.ariaLabel ?? each.textContent) === name,
    );
    dispatchEvent(new KeyboardEvent('keydown', {key: 'Home'}));
    if (control?.type === 'range') Object.assign(control, {value: 3}).dispatchEvent(new Event('input'));
    else control?.click();
    for (const key of Array(25).fill('ArrowRight')) dispatchEvent(new KeyboardEvent('keydown', {key}));
  }, press);
  return pixels(page);
}

/** It waits for as long as the frames go by, however slowly. */
export async function saved(page, name) {
  const download = page.waitForEvent('download', {timeout: 0});
  let isDone = false;
  void download.finally(() => (isDone = true));
  await button(page, name).click();
  while (!isDone) {
    const progress = page.waitForFunction(
      (last) => document.querySelector('#scrubber').value !== last,
      await frame(page),
      {timeout: longestStall, polling: 500},
    );
    progress.catch(() => undefined);
    await Promise.race([download, progress]);
  }
  return readFileSync(await (await download).path());
}

export async function hasText(page, selector, pattern) {
  assert.match(await page.locator(selector).first().textContent(), pattern);
}

export const options = (page, label) => page.getByLabel(label, {exact: true}).locator('option').allTextContents();

/** How many pixels of the stage pass `test`, which is given red, green and blue. */
export async function countPixels(page, test) {
  await settle(page);
  return page
    .locator('.stage canvas')
    .last()
    .evaluate((canvas, test) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context.drawImage(canvas, 0, 0);
      const {data} = context.getImageData(0, 0, canvas.width, canvas.height);
      const passes = new Function(`return ${test}`)();
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += passes(data[at], data[at + 1], data[at + 2]) ? 1 : 0;
      return count;
    }, String(test));
}

/** Opens the first asset of the list. */
export async function openAsset(page) {
  await page.locator('a.asset').first().click();
  await page.locator('main:not([data-ready="overview"])[data-ready]').waitFor();
  await settle(page);
}
