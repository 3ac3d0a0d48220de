// How the app meets the scripts that carry a library. A page has only those that it uses.
import type {Clip, Finding, LottieFile, RiveFile, SkinMesh} from './data';
import type {Timeline} from './timeline';

/** Where a view puts its pieces. Everything is given up when `signal` aborts. */
export interface Host {
  controls: HTMLElement;
  stage: HTMLElement;
  lanes: HTMLElement;
  plots: HTMLElement;
  timeline: Timeline;
  signal: AbortSignal;
  findings: Finding[];
  chosen?: Finding;
}

export interface Chart {
  title: string;
  curves: {
    name: string;
    x: ArrayLike<number>;
    y: ArrayLike<number>;
    colour: string;
    width?: number;
    hasPoints?: boolean;
  }[];
  levels: {name: string; values: number[]; colour: string}[];
  /** A stretch of frames to shade. */
  band?: [number, number];
}

export interface RiveChoice {
  artboard: number;
  /** The position of an animation or of a state machine. */
  animation?: number;
  machine?: number;
}

export interface RivePlayer {
  /** Also fills `inputs` with the state machine's controls. */
  choose(choice: RiveChoice): void;
  mark(node?: string): void;
}

export interface Parts {
  plot(host: Host, chart: Chart): void;
  scene(host: Host, clip: Clip, mesh?: SkinMesh): void;
  rive(host: Host, files: RiveFile[], inputs: HTMLElement, onInput: (name: string) => void): Promise<RivePlayer>;
  lottie(host: Host, file: LottieFile, side: string): Promise<void>;
  /** For the visual rules, which run the Rive or the Lottie part alone. */
  studio(): Promise<unknown>;
}

export const parts = ((globalThis as {animauditParts?: Partial<Parts>}).animauditParts ??= {}) as Parts;
