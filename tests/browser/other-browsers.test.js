// The page loads, draws with WebGL and records in Firefox and WebKit. Each is driven by its own WebDriver, on a display
// from xvfb-run.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createServer} from 'node:net';
import {join} from 'node:path';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {pathToFileURL} from 'node:url';

import {BufferSource, Input, WEBM} from 'mediabunny';

import {checkout, report} from './browser.js';

const browsers = {
  Firefox: {driver: 'geckodriver', wishes: {'moz:firefoxOptions': {prefs: {'webgl.force-enabled': true}}}},
  WebKit: {driver: 'WebKitWebDriver', wishes: {}},
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = server.address();
  server.close();
  return port;
}

/** It fails only through the time limit of the whole test, so that a busy machine does no harm. */
async function until(attempt) {
  for (;;) {
    const result = await attempt();
    if (result) return result;
    await sleep(100);
  }
}

async function withSession({driver, wishes}, use) {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], {stdio: 'ignore'});
  await once(child, 'spawn');
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: {'content-type': 'application/json'},
      body: JSON.stringify(body),
    });
    const {value} = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  try {
    await until(() => ask('GET', '/status').catch(() => assert.equal(child.exitCode, null)));
    const {sessionId} = await ask('POST', '/session', {
      capabilities: {alwaysMatch: {...wishes, timeouts: {script: 600_000}}},
    });
    const run = (script) =>
      ask('POST', `/session/${sessionId}/execute/sync`, {script: `return (${script})()`, args: []});
    try {
      await use(run, async (fixture) => {
        await ask('POST', `/session/${sessionId}/url`, {
          url: pathToFileURL(report('view', join(checkout, 'fixtures', fixture))),
        });
        await until(() => run(() => document.querySelector('main[data-ready]') !== null));
      });
    } finally {
      await ask('DELETE', `/session/${sessionId}`);
    }
  } finally {
    child.kill();
  }
}

/** In the page: how many pixels of the stage have a strong colour, once a frame has been drawn. */
async function colouredPixels() {
  for (let frames = 0; frames < 3; ++frames) await new Promise(requestAnimationFrame);
  const stage = document.querySelector('.stage canvas');
  if (!stage) return document.querySelector('main').textContent;
  const context = Object.assign(document.createElement('canvas'), {
    width: stage.width,
    height: stage.height,
  }).getContext('2d');
  context.drawImage(stage, 0, 0);
  const {data} = context.getImageData(0, 0, stage.width, stage.height);
  return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 70).length;
}

/** In the page: the bytes that the button would save. */
function recording() {
  return new Promise((resolve, reject) => {
    addEventListener('unhandledrejection', ({reason}) => reject(reason));
    HTMLAnchorElement.prototype.click = () => undefined;
    URL.createObjectURL = (blob) => void blob.arrayBuffer().then((bytes) => resolve([...new Uint8Array(bytes)]));
    const record = [...document.querySelectorAll('button')].find(({textContent}) => textContent === 'Record WebM');
    if (record.disabled) reject(new Error(record.title));
    record.click();
  });
}

for (const [name, browser] of Object.entries(browsers))
  test(`${name} draws Rive, Lottie and a skeleton, and records`, () =>
    withSession(browser, async (run, show) => {
      for (const fixture of [
        'controls/lamp.riv',
        'demo/android/app/src/main/res/raw/star.json',
        'demo/clips/walk.bvh',
      ]) {
        await show(fixture);
        const count = await run(colouredPixels);
        assert.ok(count > 300, `${fixture}: ${count}`);
      }
      const video = new Input({source: new BufferSource(Uint8Array.from(await run(recording))), formats: [WEBM]});
      const {packetCount} = await (await video.getPrimaryVideoTrack()).computePacketStats();
      assert.equal(packetCount, 1 + Number(await run(() => document.querySelector('#scrubber').max)));
    }));
