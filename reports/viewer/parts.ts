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
  /** Its frames are shaded, and the chart goes beside it. */
  finding?: Finding;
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
