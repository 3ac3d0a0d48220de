// usage: node play.js JOBS.json. Does each job of tests/support/official_runtime.hpp, and prints the results.
import {readFileSync} from 'node:fs';
import {load, start} from './official.js';

let rive = await start();

function sample(file, job) {
  return job.frames.flatMap((frame) => {
    const artboard = file.artboardByIndex(0);
    const source = job.animation ? artboard.animationByName(job.animation) : artboard.animationByIndex(0);
    const animation = new rive.LinearAnimationInstance(source, artboard);
    animation.time = frame / source.fps;
    animation.apply(1);
    artboard.advance(0);
    return job.nodes.flatMap((name) => {
      const world = artboard.transformComponent(name).worldTransform();
      return [world.xx, world.xy, world.yx, world.yy, world.tx, world.ty];
    });
  });
}

function set(machine, name, value) {
  const input = Array.from({length: machine.inputCount()}, (_, i) => machine.input(i)).find(
    (each) => each.name === name,
  );
  if (input.type === rive.SMIInput.trigger) input.asTrigger().fire();
  else if (input.type === rive.SMIInput.bool) input.asBool().value = value !== 0;
  else input.asNumber().value = value;
}

function setProperty(model, name, value) {
  const flag = model.boolean(name);
  if (flag) flag.value = value !== 0;
  else model.number(name).value = value;
}

function step(file, job) {
  const artboard = file.artboardByIndex(0);
  if (!artboard?.stateMachineCount()) return [];
  const machine = new rive.StateMachineInstance(artboard.stateMachineByIndex(0), artboard);
  const model = job.driver === 'inputs' ? null : file.defaultArtboardViewModel(artboard).defaultInstance();
  if (model) machine.bindViewModelInstance(model);
  return job.steps.map(({input, value, seconds}) => {
    if (input && job.driver === 'view model') setProperty(model, input, value);
    else if (input) set(machine, input, value);
    machine.advance(seconds);
    artboard.advance(seconds);
    return Array.from({length: machine.stateChangedCount()}, (_, i) => machine.stateChangedNameByIndex(i));
  });
}

async function play(job) {
  try {
    const file = await load(rive, job.path);
    if (!file) return {verdict: 'refused', worlds: [], changes: []};
    return {verdict: 'ran', worlds: sample(file, job), changes: step(file, job)};
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    rive = await start();
    return {verdict: 'trapped', worlds: [], changes: []};
  }
}

const results = [];
for (const job of JSON.parse(readFileSync(process.argv[2], 'utf8'))) results.push(await play(job));
process.stdout.write(JSON.stringify(results));
