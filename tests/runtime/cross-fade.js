// Prints the trace of a cross-fade by three.js's own mixer. With "twice", the root motion also stays in the pose.
import {readFileSync} from 'node:fs';

import {AnimationMixer, Vector3} from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

import {TraceRecorder} from '../../recorders/three/animaudit-trace.js';

const [model, fault] = process.argv.slice(2);
const {scene, animations} = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(model)).buffer, '');
const travel = animations[0].tracks.find((track) => track.name === 'Hips.position');
const speed = travel.values.at(-1) / animations[0].duration;
if (fault !== 'twice') travel.values = travel.values.map((value, i) => (i % 3 === 2 ? 0 : value));

const mixer = new AnimationMixer(scene);
const [walk, wave] = animations.map((clip) => mixer.clipAction(clip));
const recorder = new TraceRecorder(scene.getObjectByName('Hips'), {
  rate: 60,
  policy: 'root-motion',
  fades: {Wave: 0.3},
});
walk.play();
for (let frame = 0; frame < 70; ++frame) {
  if (frame === 35) wave.play().crossFadeFrom(walk, 0.3);
  mixer.update(1 / 60);
  const delta = new Vector3(0, 0, (speed * walk.getEffectiveWeight()) / 60);
  scene.position.add(delta);
  recorder.record({
    t: mixer.time,
    state: frame < 35 ? 'walk' : 'wave',
    position: scene.position,
    displacement: [{owner: 'root-motion', delta}],
    actions: [walk, wave],
  });
}
process.stdout.write(recorder.take());
