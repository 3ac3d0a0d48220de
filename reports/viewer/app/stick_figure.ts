import {colour} from '../dom';
import type {Host} from '../parts';
import {Screen} from '../screen';

export interface Footage {
  /** x, y and confidence of each point in each frame; NaN where it was not seen. */
  points: Float32Array;
  perFrame: number;
  bones: [number, number][];
  leftSide: number[];
  marked?: number;
  /** The corners of the trunk, and the middle of the head. */
  trunk?: number[];
  head?: number;
}

function boundsOf({points}: Footage) {
  const box = {left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity};
  for (let i = 0; i < points.length; i += 3) {
    if (!Number.isFinite(points[i] + points[i + 1])) continue;
    [box.left, box.right] = [Math.min(box.left, points[i]), Math.max(box.right, points[i])];
    [box.top, box.bottom] = [Math.min(box.top, points[i + 1]), Math.max(box.bottom, points[i + 1])];
  }
  return box;
}

/** 2D landmarks on a screen of their own. `now` gives the frame to draw, if there is one, and its caption. */
export function showStickFigure(host: Host, footage: Footage, now: () => {index?: number; caption: string}) {
  const box = boundsOf(footage);
  const draw = () => {
    const {index, caption} = now();
    const {width, height} = screen.canvas;
    const context = screen.canvas.getContext('2d');
    screen.caption(caption);
    context?.clearRect(0, 0, width, height);
    if (!context || index === undefined) return;
    const scale =
      (footage.head === undefined ? 0.78 : 0.7) *
      Math.min(width / (box.right - box.left), height / (box.bottom - box.top));
    const at = (point: number) => footage.points.subarray(3 * (index * footage.perFrame + point));
    const place = (point: number): [number, number] => [
      width / 2 + (at(point)[0] - (box.left + box.right) / 2) * scale,
      height * 0.53 + (at(point)[1] - (box.top + box.bottom) / 2) * scale,
    ];
    const tone = (point: number) =>
      colour(point === footage.marked ? 'error' : footage.leftSide.includes(point) ? 'old' : 'accent');
    const [left = 0, right = 0] = footage.trunk ?? [];
    const shoulders = Math.hypot(place(left)[0] - place(right)[0], place(left)[1] - place(right)[1]);
    context.globalAlpha = 0.25;
    context.fillStyle = colour('accent');
    context.beginPath();
    for (const corner of footage.trunk ?? []) context.lineTo(...place(corner));
    context.fill();
    context.beginPath();
    if (footage.head !== undefined) context.arc(...place(footage.head), shoulders / 3.5, 0, 2 * Math.PI);
    context.fill();
    context.lineCap = 'round';
    context.lineWidth = 4 * devicePixelRatio;
    for (const [from, to] of footage.bones.filter((bone) => bone.every((point) => Number.isFinite(at(point)[0])))) {
      context.globalAlpha = 0.2 + 0.8 * Math.min(at(from)[2], at(to)[2], 1);
      context.strokeStyle = tone(to);
      context.beginPath();
      context.moveTo(...place(from));
      context.lineTo(...place(to));
      context.stroke();
    }
    for (let point = 0; point < footage.perFrame; ++point) {
      context.globalAlpha = point === footage.marked ? 1 : 0.2 + 0.8 * Math.min(at(point)[2], 1);
      context.fillStyle = tone(point);
      context.beginPath();
      context.arc(...place(point), (point === footage.marked ? 10 : 4.5) * devicePixelRatio, 0, 2 * Math.PI);
      context.fill();
    }
  };
  const screen = new Screen(host.stage, host.signal, draw);
  host.signal.addEventListener('abort', () => screen.box.remove());
  host.timeline.on('frame', draw, host.signal);
}
