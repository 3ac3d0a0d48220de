// Draws frames for the visual rules and for `animaudit render`. runner/browser calls it, with no page around it.
import type {Artboard, File, RiveCanvas, StateMachineInstance, ViewModelInstance} from '@rive-app/canvas-advanced';

import {bytesOf} from '../data';
import {Reel, type Shot} from '../reel';
import {type Input, machineInputs, modelInputs} from './inputs';

/** In which an artboard is played up to a pose. A later pose takes longer steps. */
const mostSteps = 3600;

/** The runtime decodes a file's images through Image elements, and does not say when they are done. */
async function loadWithImages(rive: RiveCanvas, bytes: Uint8Array) {
  const images: HTMLImageElement[] = [];
  const {Image} = globalThis;
  globalThis.Image = new Proxy(Image, {construct: () => images[images.push(new Image()) - 1]});
  try {
    // The last argument keeps it from fetching hosted assets.
    const loading = rive.load(bytes, undefined, false);
    const settle = () => Promise.allSettled(images.map((image) => image.decode()));
    // It may wait for ever for an image that cannot be decoded.
    const giveUp = async () => {
      await new Promise((resolve) => setTimeout(resolve));
      if ((await settle()).some(({status}) => status === 'rejected'))
        throw new Error('one of its images cannot be decoded');
      return loading;
    };
    const file = await Promise.race([loading, giveUp()]);
    await settle();
    return file;
  } finally {
    globalThis.Image = Image;
  }
}

export class Studio {
  readonly #canvas = document.createElement('canvas');
  readonly #context = this.#canvas.getContext('2d', {willReadFrequently: true}) as CanvasRenderingContext2D;
  readonly #renderer;
  #file?: File;

  constructor(readonly rive: RiveCanvas) {
    this.#renderer = rive.makeRenderer(this.#canvas);
  }

  /** `bytes` is empty to go on with the same file. */
  async shoot(bytes: string, shot: Shot) {
    if (bytes) {
      this.#file?.unref();
      this.#file = await loadWithImages(this.rive, bytesOf(bytes));
    }
    const file = this.#file;
    if (!file) throw new Error('it refuses the file');
    this.#canvas.width = this.#canvas.height = shot.size;
    const reel = new Reel(shot.size * shot.size);
    const artboard = file.artboardByIndex(shot.artboard);
    const {minX, minY, maxX, maxY} = artboard.bounds;
    for (const seconds of shot.poses) reel.add(this.#pose(file, shot, seconds));
    if (shot.poses.length === 0) this.#play(file, artboard, shot, reel);
    artboard.delete();
    return {width: maxX - minX, height: maxY - minY, frames: await reel.base64()};
  }

  #animationOf(artboard: Artboard, {animation}: Shot) {
    if (animation === undefined) return undefined;
    return new this.rive.LinearAnimationInstance(artboard.animationByIndex(animation), artboard);
  }

  #pose(file: File, shot: Shot, seconds: number) {
    const artboard = file.artboardByIndex(shot.artboard);
    const animation = this.#animationOf(artboard, shot);
    const steps = shot.playsUpToPoses ? Math.min(Math.ceil(seconds * shot.fps), mostSteps) : 0;
    for (let step = 0; step <= steps; ++step) {
      if (animation) {
        animation.time = steps === 0 ? seconds : (seconds * step) / steps;
        animation.apply(1);
      }
      artboard.advance(step === 0 ? 0 : seconds / steps);
    }
    const frame = this.#draw(artboard, shot);
    animation?.delete();
    artboard.delete();
    return frame;
  }

  #inputsOf(machine?: StateMachineInstance, model?: ViewModelInstance): Input[] {
    return [...(machine ? machineInputs(this.rive, machine) : []), ...(model ? modelInputs(model) : [])];
  }

  #play(file: File, artboard: Artboard, shot: Shot, reel: Reel) {
    const animation = this.#animationOf(artboard, shot);
    const machine =
      shot.machine === undefined
        ? undefined
        : new this.rive.StateMachineInstance(artboard.stateMachineByIndex(shot.machine), artboard);
    const model =
      (file.viewModelCount() > 0 && file.defaultArtboardViewModel(artboard)?.defaultInstance()) || undefined;
    if (model) (machine ?? artboard).bindViewModelInstance(model);
    const inputs = shot.cues.length > 0 ? this.#inputsOf(machine, model) : [];
    const kept = new Set(shot.kept);
    for (let frame = 0; frame < shot.length; ++frame) {
      for (const cue of shot.cues) if (cue.frame === frame) inputs.find(({name}) => name === cue.name)?.set(cue.value);
      const step = frame === 0 ? 0 : 1 / shot.fps;
      animation?.advance(step);
      animation?.apply(1);
      if (machine) machine.advanceAndApply(step);
      else artboard.advance(step);
      if (kept.size === 0 || kept.has(frame)) reel.add(this.#draw(artboard, shot));
    }
    animation?.delete();
    machine?.delete();
  }

  #draw(artboard: Artboard, {size, margin}: Shot) {
    const [near, far] = [size * margin, size * (1 - margin)];
    const {Fit, Alignment} = this.rive;
    this.#renderer.clear();
    this.#renderer.save();
    this.#renderer.align(
      Fit.contain,
      Alignment.center,
      {minX: near, minY: near, maxX: far, maxY: far},
      artboard.bounds,
    );
    artboard.draw(this.#renderer);
    this.#renderer.restore();
    this.rive.resolveAnimationFrame();
    return new Uint32Array(this.#context.getImageData(0, 0, size, size).data.buffer);
  }
}
