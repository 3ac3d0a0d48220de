// Prints the CPU seconds that the Khronos validator takes over every glTF under a folder, its start-up left out.
import {readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';

import validator from 'gltf-validator';

function* models(folder) {
  for (const entry of readdirSync(folder, {withFileTypes: true})) {
    if (entry.isDirectory()) yield* models(join(folder, entry.name));
    else if (/\.gl(b|tf)$/.test(entry.name)) yield join(folder, entry.name);
  }
}

const start = process.cpuUsage();
for (const path of models(process.argv[2])) {
  const externalResourceFunction = async (uri) =>
    new Uint8Array(readFileSync(join(dirname(path), decodeURIComponent(uri))));
  await validator.validateBytes(new Uint8Array(readFileSync(path)), {externalResourceFunction});
}
const {user, system} = process.cpuUsage(start);
console.log((user + system) / 1e6);
