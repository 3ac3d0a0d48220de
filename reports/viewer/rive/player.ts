import type {
  Artboard,
  File,
  LinearAnimationInstance,
  RiveCanvas,
  StateMachineInstance,
  ViewModelInstance,
  WrappedRenderer,
} from '@rive-app/canvas-advanced';

import type {RiveAnimation, RiveFile} from '../data';
import {colour} from '../dom';
import type {Host} from '../parts';
import {Screen} from '../screen';
import {type Input, machineInputs, modelInputs, nestedInputs} from './inputs';

/** One file on one screen, played by the official runtime. */
export class Player {
  readonly #screen: Screen;
  readonly #renderer: WrappedRenderer;
  #artboard?: Artboard;
  #animation?: RiveAnimation & {instance: LinearAnimationInstance};
  #machine?: StateMachineInstance;
  #model?: ViewModelInstance;
  #nested: {path: string; name: string}[] = [];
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
      this.#nested = board.nestedInputs;
      const artboard = (this.#artboard = this.file.artboardByIndex(place));
      if (animation >= 0)
        this.#animation = {
          ...board.animations[animation],
          instance: new this.rive.LinearAnimationInstance(artboard.animationByIndex(animation), artboard),
        };
      if (machine >= 0)
        this.#machine = new this.rive.StateMachineInstance(artboard.stateMachineByIndex(machine), artboard);
      this.#model = (board.hasModel && this.file.defaultArtboardViewModel(artboard)?.defaultInstance()) || undefined;
      if (this.#model) (this.#machine ?? artboard).bindViewModelInstance(this.#model);
      this.#elapsed = this.host.timeline.elapsed;
    });
    this.#draw();
  }

  inputs(): Input[] {
    if (!this.#artboard || this.#hasTrapped) return [];
    return [
      ...(this.#machine ? machineInputs(this.rive, this.#machine) : []),
      ...(this.#machine ? nestedInputs(this.rive, this.#artboard, this.#nested) : []),
      ...(this.#model ? modelInputs(this.#model) : []),
    ];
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
        if (!this.#machine || !this.#artboard || !(event instanceof PointerEvent)) return;
        const {scale, left, top} = this.#placement(this.#artboard);
        const [x, y] = [
          (event.offsetX * devicePixelRatio - left) / scale,
          (event.offsetY * devicePixelRatio - top) / scale,
        ];
        this.#guarded(() => this.#machine?.[call](x, y, 0));
        if (call === 'pointerDown') this.host.timeline.play(true);
        if (!this.host.timeline.isPlaying) this.#draw();
      });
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
      const {instance, fps, first, last, loops} = this.#animation;
      // The timeline may be longer than the animation, as that of a gesture's video or of a diff's other side is.
      const frame = Math.max((timeline.frame * fps) / timeline.fps, first);
      instance.time =
        (loops && frame > last ? first + ((frame - first) % Math.max(last - first, 1)) : Math.min(frame, last)) / fps;
      instance.apply(1);
    }
    if (this.#machine) this.#machine.advanceAndApply(timeline.elapsed - this.#elapsed);
    else artboard.advance(Math.max(timeline.elapsed - this.#elapsed, 0));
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
