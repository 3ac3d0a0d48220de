// How the app meets the scripts that carry a library. A page has only those that it uses.
import type {Clip, Finding, LottieFile, RiveFile, SkinMesh} from './data';
import type {Timeline} from './timeline';

/** Where a view puts its pieces. Everything is given up when `signal` aborts. */
export interface Host {
  controls: HTMLElement;
  stage: HTMLElement;
  lanes: HTMLElement;
  plots: HTMLElement;
  /** Beside the chosen finding, for its plot. */
  evidence: HTMLElement;
  timeline: Timeline;
  signal: AbortSignal;
  findings: Finding[];
  chosen?: Finding;
  /** For when the reader turns to something that the chosen finding is not about. */
  dropFinding(): void;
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
  /** The axis is fitted to the curves. A level that is far from them is drawn only if it is `isNeeded`. */
  levels: {name: string; values: number[]; colour: string; isNeeded?: boolean}[];
  /** Upright lines, such as where a track is due to end. */
  moments?: {name: string; frame: number; colour: string}[];
  /** Its frames are shaded, and the chart goes beside it. */
  finding?: Finding;
}

/** By name, since the two sides of a diff number their parts differently. The position tells namesakes apart. */
export interface RiveChoice {
  artboard: string;
  formerly?: string;
  position: number;
  animation?: string;
  machine?: string;
}

export interface RivePlayer {
  /** Also fills `inputs` with the state machine's controls. */
  choose(choice: RiveChoice): void;
  /** Turns on the input of that name, as its button would, without playing. */
  press(name: string): void;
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
