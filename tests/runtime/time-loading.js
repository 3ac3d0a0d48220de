// usage: node time-loading.js FOLDER. Prints the CPU seconds that loading its .riv files takes, start-up left out.
import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {load, start} from './official.js';

const rive = await start();
const paths = readdirSync(process.argv[2])
  .filter((name) => name.endsWith('.riv'))
  .map((name) => join(process.argv[2], name));
const before = process.cpuUsage();
for (const path of paths) (await load(rive, path))?.unref();
const {user, system} = process.cpuUsage(before);
process.stdout.write(`${(user + system) / 1e6}\n`);
