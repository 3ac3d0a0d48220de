#!/usr/bin/env node
// Starts the program of the optional package that npm chose for this system.
import {spawn} from 'node:child_process';
import {createRequire} from 'node:module';
import {constants} from 'node:os';
import process from 'node:process';

const cannotRun = 2;
const firstOfSignals = 128; // as shells report a signal

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  process.stderr.write(`animaudit: ${message}\n`);
  process.exit(cannotRun);
}

/** @returns {string} */
function findProgram() {
  const name = `@animaudit/${process.platform}-${process.arch}`;
  const file = process.platform === 'win32' ? 'animaudit.exe' : 'animaudit';
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/${file}`);
  } catch {
    return fail(
      `the package ${name} is not installed. Install animaudit again on this machine, with optional dependencies. ` +
        'There are packages for Linux and macOS on x64 and arm64, and for Windows on x64.',
    );
  }
}

const program = findProgram();
const child = spawn(program, process.argv.slice(2), {stdio: 'inherit'});
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
child.on('error', (error) => fail(`${program} cannot be started: ${error.message}`));
child.on('exit', (status, signal) =>
  process.exit(signal ? firstOfSignals + constants.signals[signal] : (status ?? cannotRun)),
);
