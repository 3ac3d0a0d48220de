import {floatsOf, type Keypoints} from '../data';
import {muted} from '../dom';
import type {Host} from '../parts';
import {showTracks} from './lanes';
import {showStickFigure} from './stick_figure';

/** Each point of BODY_25 hangs from this one. */
const anchors = [1, 1, 1, 2, 3, 1, 5, 6, 1, 8, 9, 10, 8, 12, 13, 0, 0, 15, 16, 14, 19, 14, 11, 22, 11];

export function showKeypoints(
  host: Host,
  {frames, count, fps = 30, bones: ownBones, names, points, lanes, plots}: Keypoints,
) {
  const {timeline} = host;
  timeline.setRange(
    [...frames].sort((a, b) => a - b),
    fps,
  );
  if (frames.length < count) host.controls.append(muted(`The page holds ${frames.length} of its ${count} frames.`));
  showTracks(host, host.findings, lanes, plots);
  const values = floatsOf(points);
  const hasMidHip = values.some((value, i) => i % 75 === 24 && Number.isFinite(value));
  const bones =
    ownBones ?? anchors.map((anchor, point): [number, number] => [anchor === 8 && !hasMidHip ? 1 : anchor, point]);
  const leftSide = names.flatMap((name, point) => (name.startsWith('left') ? [point] : []));
  showStickFigure(
    host,
    {points: values, perFrame: names.length, bones, leftSide, marked: names.indexOf(host.chosen?.subject ?? '')},
    () => {
      const label = lanes[0].runs.find(([first, last]) => first <= timeline.frame && timeline.frame <= last)?.[2] ?? '';
      const said = {
        gap: 'there is no file for this frame',
        empty: 'nobody was detected',
        unreadable: 'its file cannot be read',
      }[label];
      return {
        index: timeline.index,
        caption: said ?? `${ownBones ? 'the performer' : 'the first person'}; left is orange, and pale is unsure`,
      };
    },
  );
}
