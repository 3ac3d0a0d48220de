// Writes a glTF again through glTF-Transform: node repack.js IN OUT STEP...
import {NodeIO} from '@gltf-transform/core';
import {ALL_EXTENSIONS} from '@gltf-transform/extensions';
import * as functions from '@gltf-transform/functions';
import draco from 'draco3dgltf';
import {MeshoptDecoder, MeshoptEncoder} from 'meshoptimizer';

const [input, output, ...steps] = process.argv.slice(2);
await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  'draco3d.decoder': await draco.createDecoderModule(),
  'draco3d.encoder': await draco.createEncoderModule(),
  'meshopt.decoder': MeshoptDecoder,
  'meshopt.encoder': MeshoptEncoder,
});
const options = {meshopt: {encoder: MeshoptEncoder}, reorder: {encoder: MeshoptEncoder}};
const document = await io.read(input);
await document.transform(...steps.map((step) => functions[step](options[step])));
await io.write(output, document);
