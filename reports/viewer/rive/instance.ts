import type {
  Artboard,
  File,
  LinearAnimationInstance,
  RiveCanvas,
  StateMachineInstance,
} from '@rive-app/canvas-advanced';

import type {RiveArtboard} from '../data';
import {type Input, machineInputs, modelInputs, nestedInputs} from './inputs';

/** An artboard as it runs in the official runtime, with a state machine or an animation. It can only go forwards. */
export class Instance {
  readonly artboard: Artboard;
  readonly machine?: StateMachineInstance;
  readonly inputs: Input[];
  readonly #animation?: LinearAnimationInstance;

  /** The parts are given by their positions, which are -1 for none. */
  constructor(
    rive: RiveCanvas,
    file: File,
    board: RiveArtboard,
    parts: {artboard: number; animation: number; machine: number},
  ) {
    const artboard = (this.artboard = file.artboardByIndex(parts.artboard));
    if (parts.animation >= 0)
      this.#animation = new rive.LinearAnimationInstance(artboard.animationByIndex(parts.animation), artboard);
    if (parts.machine >= 0)
      this.machine = new rive.StateMachineInstance(artboard.stateMachineByIndex(parts.machine), artboard);
    const model = board.hasModel && file.defaultArtboardViewModel(artboard)?.defaultInstance();
    if (model) (this.machine ?? artboard).bindViewModelInstance(model);
    this.inputs = [
      ...(this.machine
        ? [...machineInputs(rive, this.machine), ...nestedInputs(rive, artboard, board.nestedInputs)]
        : []),
      ...(model ? modelInputs(model) : []),
    ];
  }

  /** Lets `seconds` go by, after which its animation is at `time`. */
  advance(seconds: number, time: number) {
    if (this.#animation) {
      this.#animation.time = time;
      this.#animation.apply(1);
    }
    if (this.machine) this.machine.advanceAndApply(seconds);
    else this.artboard.advance(seconds);
  }

  release() {
    for (const part of [this.#animation, this.machine, this.artboard]) part?.delete();
  }
}
