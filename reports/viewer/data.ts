// What reports/html_report.cpp and reports/playback write into the page.

/** Little-endian floats, in Base64. */
export type Packed = string;
export type Severity = 'error' | 'warning' | 'note';

export interface Finding {
  rule: string;
  severity: Severity;
  path: string;
  message: string;
  fingerprint: string;
  line?: number;
  clip?: string;
  subject?: string;
  frames?: [number, number];
  worst_frame?: number;
  /** Where its frames are those of a drawing, which count from the start of what was drawn. */
  fps?: number;
  measured?: number;
  limit?: number;
  unit?: string;
  /** A PNG of what was drawn, in Base64. */
  png?: string;
  /** Of a finding in code: the assets that it was checked against, and the lines around it. */
  held_to?: string[];
  excerpt?: {first: number; lines: string[]};
}

export type Side = 'old' | 'new';
/** The trend is 1 for worse, -1 for better, and 0 for too small a change to mean anything. */
export type FigurePair = [metric: string, clip: string, old: number, now: number, trend: number];

export interface Asset {
  path: string;
  kind: string;
  metrics: Record<string, number>;
  skipped: number;
  /** Of all its findings, the gravest first. `findings` may have only the gravest. */
  tally: [severity: Severity, rule: string, count: number][];
  findings: Finding[];
  isUnchecked?: boolean;
  /** It has an error of a rule that tells why a file cannot be read. */
  isDamaged?: boolean;
  whyNot?: string;
  figures?: FigurePair[];
  /** Of `fix`: each finding that it tried, as it was before, and what was done or why nothing was. */
  repairs?: (Finding & {repair?: string; reason?: string})[];
  code?: {loaded_at: string[]; names: {kind: string; name: string; at: string}[]};
  change?: string;
  oldPath?: string;
  playback?: number;
  isLeftOut?: boolean;
}

export interface Distribution {
  mean: number;
  p95: number;
  /** Of clips, in even bins from 0 to the row's `top`. */
  counts: number[];
}

export interface QualityRow {
  metric: string;
  unit: string;
  old: Distribution;
  new: Distribution;
  interval: number[];
  better: number;
  worse: number;
  top: number;
}

export interface Report {
  tool: {version: string};
  command: string;
  contract?: string;
  profile: string;
  fail_on: Severity;
  summary: {
    assets: number;
    errors: number;
    warnings: number;
    notes: number;
    baselined: number;
    waived: number;
    gate: 'pass' | 'fail';
  };
  rules: Record<string, {summary: string; why: string; fix: string; severity: Severity}>;
  skipLists: Record<string, string>[];
  assets: Asset[];
  findingsLeftOut: number;
  quality?: QualityRow[];
}

export interface Lane {
  name: string;
  runs: [first: number, last: number, label: string][];
  foot?: number;
}

export interface Plot {
  title: string;
  unit: string;
  limit?: number;
  findings: string[];
  series: {name: string; values: Packed}[];
}

export interface Skeleton {
  joints: string[];
  parents: number[];
  details: boolean[];
  hips: number;
  /** A human's left and right hip. */
  sides?: [number, number];
  size: number;
  positions: Packed;
}

export interface Clip {
  name: string;
  fps: number;
  count: number;
  frames: Packed;
  up: number;
  ahead: [number, number, number];
  floor?: number;
  lanes: Lane[];
  plots: Plot[];
  skeleton?: Skeleton;
  old?: Skeleton;
  capsules?: {name: string; from: number; to: number; radius: number}[];
  palettes?: Packed;
  morphWeights?: Packed;
  onlyOn?: Side;
  remark?: string;
}

export interface SkinMesh {
  vertices: Packed;
  triangles: Packed;
  /** A bone and its weight in turn, the largest of each vertex first. */
  influences: Packed;
  firstInfluence: Packed;
  bones: string[];
  /** The first vertex of each part and its colour, in turn. NaN for a part without a plain colour. */
  colours: Packed;
  /** A vertex and its three offsets, in turn. */
  morphs: Packed[];
  /** The vertices of a finding, by its fingerprint. */
  marks: Record<string, Packed | undefined>;
  leftOut: string[];
  /** The vertices of the skin come first, and those of the props after them. */
  skinnedCount: number;
  textures?: Textures;
}

export interface Textures {
  /** PNGs, in Base64. */
  images: string[];
  /** The image is -1 for triangles that have none. */
  runs: [firstCorner: number, image: number][];
  /** U and V of each corner, with V from the top. */
  coordinates: Packed;
}

/** The first state is where it starts. One without a name is only passed through. */
export interface StateGraph {
  name: string;
  states: {name: string; next: number[]; isFinal: boolean}[];
  fromAnywhere: number[];
  /** A transition from any state starts one past the last. */
  conditions: [from: number, to: number, parameter: string][];
}

export interface Keypoints {
  frames: number[];
  count: number;
  /** An OpenPose directory has neither of these two. */
  fps?: number;
  bones?: [number, number][];
  names: string[];
  points: Packed;
  lanes: Lane[];
  plots: Plot[];
}

export interface RiveAnimation {
  name: string;
  fps: number;
  /** Its work area. */
  first: number;
  last: number;
  speed: number;
  loops: boolean;
  bounces: boolean;
}

export interface RiveArtboard {
  name: string;
  machines: string[];
  defaultMachine?: string;
  animations: RiveAnimation[];
  hasModel: boolean;
  nestedInputs: {path: string; name: string}[];
}

export interface RiveFile {
  bytes: string;
  artboards: RiveArtboard[];
  /** The images, fonts and sounds that it does not hold. */
  absent: string[];
}

export interface LottieFile {
  /** In Base64. */
  json: string;
  name: string;
  fps: number;
  frames: number;
  /** The number that the file gives its first frame. */
  inPoint: number;
  lacksMedia: boolean;
  markers: Lane;
}

/** Each curve has seconds and values in turn. */
export interface Channel {
  name: string;
  unit: string;
  raw?: Packed;
  smoothed?: Packed;
  reduced?: Packed;
  played?: Packed;
  floor?: number;
  spec?: number[];
  specKeys?: Packed;
  specFrames?: number;
  limits?: [number, number];
}

export interface Bundle {
  artboard: string;
  nodes: Record<string, string>;
  fps: number;
  gestures: {name: string; channels: Channel[]; performer?: {source: string; fps: number; points: Packed}}[];
}

export interface Playback {
  clips?: Clip[];
  mesh?: SkinMesh;
  keypoints?: Keypoints;
  rive?: RiveFile;
  oldRive?: RiveFile;
  bundle?: Bundle;
  lottie?: LottieFile[];
  oldLottie?: LottieFile[];
  graphs?: StateGraph[];
  /** What code can ask the asset for, in words. */
  names?: string[];
}

export function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const floatsOf = (packed: Packed): Float32Array => new Float32Array(bytesOf(packed).buffer);

export const frameOf = (finding: Finding): number | undefined => finding.worst_frame ?? finding.frames?.[0];

export const countOf = ({tally}: Asset, severity: Severity) =>
  tally.reduce((sum, [own, , count]) => sum + (own === severity ? count : 0), 0);

export const onlyOn = (name: string, side?: Side) => (side ? `${name} (only ${side})` : name);
