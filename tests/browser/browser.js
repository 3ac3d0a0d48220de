// Headless Chromium with no network, on pages that the real program writes.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';

import {chromium} from 'playwright-core';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'animaudit-browser-'));
process.on('exit', () => rmSync(scratch, {recursive: true}));

export function launch() {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

let pages = 0;

/** Runs animaudit in the scratch folder, and gives the path of its HTML report. */
export function report(...args) {
  const path = join(scratch, `page-${pages++}.html`);
  const done = spawnSync(
    process.env.ANIMAUDIT ?? join(checkout, 'build/animaudit'),
    [...args, ...(args[0] === 'view' ? ['--out', path] : ['--report', `html=${path}`])],
    {cwd: scratch, encoding: 'utf8', maxBuffer: 1e8},
  );
  assert.ok(done.status <= (args[0] === 'view' ? 0 : 1), done.stderr);
  return path;
}

/** `problems` gathers each console error, uncaught exception, dialog and request for anything but the page. */
export async function open(browser, path, {fragment = '', ...options} = {}) {
  const context = await browser.newContext({offline: true, viewport: {width: 1280, height: 860}, ...options});
  const page = await context.newPage();
  // A busy machine is no fault of the page.
  page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 120_000));
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('dialog', (dialog) => problems.push(dialog.message()));
  page.on(
    'request',
    (request) => /^(blob|data):/.test(request.url()) || request.isNavigationRequest() || problems.push(request.url()),
  );
  await page.goto(pathToFileURL(path) + fragment);
  await settle(page);
  return {page, problems};
}

export async function settle(page) {
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await frames();
  await page.waitForSelector('main[data-ready]');
  await frames();
}

export async function pixels(page, screen = 0) {
  await settle(page);
  return page
    .locator('.stage canvas')
    .nth(screen)
    .evaluate((canvas) => canvas.toDataURL());
}
