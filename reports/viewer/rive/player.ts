import type {
  Artboard,
  File,
  LinearAnimationInstance,
  RiveCanvas,
  StateMachineInstance,
  ViewModelInstance,
  WrappedRenderer,
} from '@rive-app/canvas-advanced';

import type {RiveFile} from '../data';
import {colour} from '../dom';
import type {Host} from '../parts';
import {Screen} from '../screen';
import {type Input, machineInputs, modelInputs} from './inputs';

/** One file on one screen, played by the official runtime. */
export class Player {
  readonly #screen: Screen;
  readonly #renderer: WrappedRenderer;
  #artboard?: Artboard;
  #animation?: {instance: LinearAnimationInstance; fps: number; frames: number; loops: boolean};
  #machine?: StateMachineInstance;
  #model?: ViewModelInstance;
  #elapsed = 0;
  #marked?: string;
  #hasTrapped = false;

  constructor(
    readonly rive: RiveCanvas,
    readonly file: File,
    readonly listing: RiveFile,
    readonly host: Host,
    readonly side: string,
    readonly onTrap: () => void,
  ) {
    this.#screen = new Screen(host.stage, host.signal, () => this.#draw());
    this.#renderer = rive.makeRenderer(this.#screen.canvas);
    host.timeline.on('frame', () => this.#draw());
    // Embedded images are decoded a moment after the file has loaded.
    const later = setTimeout(() => this.#draw(), 300);
    host.signal.addEventListener('abort', () => {
      clearTimeout(later);
      this.#guarded(() => {
        this.#release();
        file.unref();
      });
    });
  }

  choose(boardName: string, position: number, animationName?: string, machineName?: string) {
    this.#guarded(() => {
      this.#release();
      const {artboards} = this.listing;
      const place =
        artboards[position]?.name === boardName ? position : artboards.findIndex(({name}) => name === boardName);
      const board = artboards[place];
      const animation = board?.animations.findIndex(({name}) => name === animationName) ?? -1;
      const machine = board?.machines.findIndex((name) => name === machineName) ?? -1;
      const isMissing = !board || (animation < 0 && machine < 0 && (animationName ?? machineName) !== undefined);
      this.#screen.caption(
        isMissing ? `${this.side} has no ${board ? (animationName ?? machineName) : boardName}` : this.side,
      );
      if (!board) return;
      const artboard = (this.#artboard = this.file.artboardByIndex(place));
      if (animation >= 0)
        this.#animation = {
          ...board.animations[animation],
          instance: new this.rive.LinearAnimationInstance(artboard.animationByIndex(animation), artboard),
        };
      if (machine >= 0)
        this.#machine = new this.rive.StateMachineInstance(artboard.stateMachineByIndex(machine), artboard);
      this.#model =
        (this.file.viewModelCount() > 0 && this.file.defaultArtboardViewModel(artboard)?.defaultInstance()) ||
        undefined;
      if (this.#model) (this.#machine ?? artboard).bindViewModelInstance(this.#model);
      this.#elapsed = this.host.timeline.elapsed;
    });
    this.#draw();
  }

  inputs(): Input[] {
    if (!this.#machine || this.#hasTrapped) return [];
    return [...machineInputs(this.rive, this.#machine), ...(this.#model ? modelInputs(this.#model) : [])];
  }

  mark(node?: string) {
    this.#marked = node;
    this.#draw();
  }

  #release() {
    for (const part of [this.#animation?.instance, this.#machine, this.#artboard]) part?.delete();
    this.#animation = this.#machine = this.#artboard = this.#model = undefined;
  }

  /** A file that the rules call broken may trap the runtime, and that is worth showing. */
  #guarded(action: () => void) {
    if (this.#hasTrapped) return;
    try {
      action();
    } catch (error) {
      this.#hasTrapped = true;
      this.onTrap();
      this.#screen.caption(`The Rive runtime crashed on this file: ${error instanceof Error ? error.message : error}`);
    }
  }

  #advance(artboard: Artboard) {
    const {timeline} = this.host;
    if (this.#animation) {
      const {instance, fps, frames, loops} = this.#animation;
      const frame = (timeline.frame * fps) / timeline.fps;
      instance.time = (loops && frame > frames ? frame % Math.max(frames, 1) : Math.min(frame, frames)) / fps;
      instance.apply(1);
    }
    if (this.#machine) this.#machine.advanceAndApply(timeline.elapsed - this.#elapsed);
    else artboard.advance(0);
    this.#elapsed = timeline.elapsed;
  }

  #draw() {
    this.#guarded(() => {
      const {width, height} = this.#screen.canvas;
      const frame = {minX: 0, minY: 0, maxX: width, maxY: height};
      const artboard = this.#artboard;
      this.#renderer.clear();
      if (artboard) {
        this.#advance(artboard);
        this.#renderer.save();
        this.#renderer.align(this.rive.Fit.contain, this.rive.Alignment.center, frame, artboard.bounds);
        artboard.draw(this.#renderer);
        this.#renderer.restore();
      }
      this.rive.resolveAnimationFrame();
      if (artboard && this.#marked) this.#ring(artboard, this.#marked);
    });
  }

  #ring(artboard: Artboard, name: string) {
    const node = artboard.transformComponent(name);
    const context = this.#screen.canvas.getContext('2d');
    if (!node || !context) return;
    const {width, height} = this.#screen.canvas;
    const {minX, minY, maxX, maxY} = artboard.bounds;
    const scale = Math.min(width / (maxX - minX), height / (maxY - minY));
    const {tx, ty} = node.worldTransform();
    context.save();
    context.strokeStyle = colour('error');
    context.lineWidth = 3 * devicePixelRatio;
    context.beginPath();
    context.arc(
      width / 2 + (tx - (minX + maxX) / 2) * scale,
      height / 2 + (ty - (minY + maxY) / 2) * scale,
      16 * devicePixelRatio,
      0,
      2 * Math.PI,
    );
    context.stroke();
    context.restore();
  }
}
