// What the tests of the page share: one browser, a copy of the fixtures, and the steps of a reader.
import assert from 'node:assert/strict';
import {cpSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';

import {checkout, launch, open, pixels, scratch, settle} from './browser.js';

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
    if (control?.type === 'range') Object.assign(control, {value: 3}).dispatchEvent(new Event('input'));
    else control?.click();
    for (const key of ['Home', ...Array(25).fill('ArrowRight')]) dispatchEvent(new KeyboardEvent('keydown', {key}));
  }, press);
  return pixels(page);
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Opens the first asset of the list. */
export async function openAsset(page) {
  await page.locator('a.asset').first().click();
  await page.locator('main:not([data-ready="overview"])[data-ready]').waitFor();
  await settle(page);
}
