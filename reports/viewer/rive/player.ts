import type {Artboard, File, RiveCanvas, WrappedRenderer} from '@rive-app/canvas-advanced';

import type {RiveAnimation, RiveFile} from '../data';
import {colour} from '../dom';
import type {Host, RiveChoice} from '../parts';
import {Screen} from '../screen';
import type {Input} from './inputs';
import {Instance} from './instance';

/** In seconds. A longer step could carry a state machine past a transition. */
const longestStep = 1 / 60;
/** Sums of frame times differ by this much from the same time reached in another way. */
const rounding = 1e-6;

/** Something that the reader did, so many seconds after the instance began. */
interface Act {
  seconds: number;
  on(instance: Instance): void;
}

/**
 * One file on one screen, played by the official runtime. That cannot go back in time, so the player then starts a new
 * instance and does again what the reader did.
 */
export class Player {
  readonly #screen: Screen;
  readonly #renderer: WrappedRenderer;
  #start?: () => Instance;
  #instance?: Instance;
  #animation?: RiveAnimation;
  #acts: Act[] = [];
  /** How far the instance has got: in seconds, in the acts, and in its animation. */
  #reached = {seconds: 0, acts: 0, time: 0};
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
    this.#followPointer();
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

  choose({artboard: name, position, animation, machine}: RiveChoice) {
    this.#guarded(() => {
      this.#release();
      const {artboards} = this.listing;
      const artboard =
        artboards[position]?.name === name ? position : artboards.findIndex((each) => each.name === name);
      const board = artboards[artboard];
      const parts = {
        artboard,
        animation: board?.animations.findIndex((each) => each.name === animation) ?? -1,
        machine: board?.machines.findIndex((each) => each === machine) ?? -1,
      };
      const lacked = board ? parts.animation < 0 && parts.machine < 0 && (animation ?? machine) : name;
      this.#screen.caption(lacked ? `${this.side || 'the file'} has no ${lacked}` : this.side);
      this.#animation = board?.animations[parts.animation];
      this.#start = board && (() => new Instance(this.rive, this.file, board, parts));
      this.#acts = [];
      this.#restart();
    });
    this.#draw();
  }

  /** They stay good when the instance is replaced. */
  inputs(): Input[] {
    return (this.#hasTrapped ? [] : (this.#instance?.inputs ?? [])).map((input, position) => ({
      ...input,
      get: () => (this.#hasTrapped ? 0 : (this.#instance?.inputs[position].get() ?? 0)),
      set: (value) => this.#act(({inputs}) => inputs[position].set(value)),
    }));
  }

  mark(node?: string) {
    this.#marked = node;
    this.#draw();
  }

  /** The artboard's scale and origin on the canvas. */
  #placement({bounds: {minX, minY, maxX, maxY}}: Artboard) {
    const {width, height} = this.#screen.canvas;
    const scale = Math.min(width / (maxX - minX), height / (maxY - minY));
    return {scale, left: (width - (minX + maxX) * scale) / 2, top: (height - (minY + maxY) * scale) / 2};
  }

  #followPointer() {
    const calls = {
      pointerdown: 'pointerDown',
      pointermove: 'pointerMove',
      pointerup: 'pointerUp',
      pointerleave: 'pointerExit',
    } as const;
    for (const [name, call] of Object.entries(calls))
      this.#screen.canvas.addEventListener(name, (event) => {
        if (!this.#instance?.machine || !(event instanceof PointerEvent)) return;
        const {scale, left, top} = this.#placement(this.#instance.artboard);
        const [x, y] = [
          (event.offsetX * devicePixelRatio - left) / scale,
          (event.offsetY * devicePixelRatio - top) / scale,
        ];
        this.#act(({machine}) => machine?.[call](x, y, 0), call === 'pointerDown');
        if (call === 'pointerDown') this.host.timeline.play(true);
        if (!this.host.timeline.isPlaying) this.#draw();
      });
  }

  /** A deliberate act takes the place of those that came later. The pointer's mere passing does not. */
  #act(on: Act['on'], isDeliberate = true) {
    if (!isDeliberate && this.#reached.acts < this.#acts.length) return;
    this.#acts.length = this.#reached.acts;
    this.#reached.acts = this.#acts.push({seconds: this.#reached.seconds, on});
    this.#guarded(() => this.#instance && on(this.#instance));
  }

  #release() {
    this.#instance?.release();
    this.#instance = undefined;
  }

  #restart() {
    this.#release();
    this.#instance = this.#start?.();
    this.#reached = {seconds: 0, acts: 0, time: (this.#animation?.first ?? 0) / (this.#animation?.fps ?? 1)};
    this.#instance?.advance(0, this.#reached.time);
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

  /** The timeline may be longer than the animation, as that of a gesture's video or of a diff's other side is. */
  #timeInAnimation() {
    if (!this.#animation) return 0;
    const {fps, first, last, loops} = this.#animation;
    const frame = Math.max((this.host.timeline.frame * fps) / this.host.timeline.fps, first);
    return (
      (loops && frame > last ? first + ((frame - first) % Math.max(last - first, 1)) : Math.min(frame, last)) / fps
    );
  }

  #catchUp() {
    const [due, time] = [this.host.timeline.elapsed, this.#timeInAnimation()];
    if (due < this.#reached.seconds - rounding) this.#restart();
    const [instance, reached] = [this.#instance, this.#reached];
    if (!instance) return;
    do {
      for (; this.#acts[reached.acts]?.seconds <= reached.seconds + rounding; ++reached.acts)
        this.#acts[reached.acts].on(instance);
      const left = Math.max(due - reached.seconds, 0);
      const step = left < longestStep + rounding ? left : longestStep;
      reached.time = step === left ? time : reached.time + ((time - reached.time) * step) / left;
      reached.seconds += step;
      instance.advance(step, reached.time);
    } while (reached.seconds < due - rounding);
  }

  #draw() {
    this.#guarded(() => {
      const {width, height} = this.#screen.canvas;
      const frame = {minX: 0, minY: 0, maxX: width, maxY: height};
      this.#catchUp();
      const artboard = this.#instance?.artboard;
      this.#renderer.clear();
      if (artboard) {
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
    const {scale, left, top} = this.#placement(artboard);
    const {tx, ty} = node.worldTransform();
    context.save();
    context.strokeStyle = colour('error');
    context.lineWidth = 3 * devicePixelRatio;
    context.beginPath();
    context.arc(left + tx * scale, top + ty * scale, 16 * devicePixelRatio, 0, 2 * Math.PI);
    context.stroke();
    context.restore();
  }
}
