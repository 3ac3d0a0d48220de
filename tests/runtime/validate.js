// Prints each error that the Khronos validator finds in a GLB, or in a glTF with the files beside it.
import {readFile} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import validator from 'gltf-validator';

const file = process.argv[2];
const {issues} = await validator.validateBytes(await readFile(file), {
  externalResourceFunction: (uri) => readFile(join(dirname(file), decodeURIComponent(uri))),
});
for (const {severity, code, pointer} of issues.messages) if (severity === 0) console.log(code, pointer);
