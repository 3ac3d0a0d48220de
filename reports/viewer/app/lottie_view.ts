import {type LottieFile, onlyOn} from '../data';
import {choice} from '../dom';
import {type Host, parts} from '../parts';
import {notePlace, readPlace} from '../place';
import {addMarkers, showTracks} from './lanes';
import {renewable} from './renewable';
import {namesIn} from './rive_view';

/** `old` has the animations of the old side of a diff, or of the golden. */
export async function showLottie(page: Host, animations: LottieFile[], old: LottieFile[] = []) {
  const renew = renewable(page);
  const names = [...new Set([...animations, ...old].map(({name}) => name))];
  const sidesOf = (name: string) =>
    Object.entries({old, new: animations}).flatMap(([side, files]) =>
      files.filter((file) => file.name === name).map((file) => ({side: old.length > 0 ? side : '', file})),
    );
  const show = async (name: string) => {
    const host = renew();
    const sides = sidesOf(name);
    const {fps, inPoint} = sides[sides.length - 1].file;
    const inFrames = (frames: number, file: LottieFile) => Math.round((frames * fps) / file.fps);
    host.timeline.inPoint = inPoint;
    host.timeline.setRange(Math.max(...sides.map(({file}) => inFrames(file.frames, file))), fps);
    host.stage.replaceChildren();
    showTracks(host, host.findings, [], []);
    for (const {side, file} of sides)
      addMarkers(host, {
        name: `${side} markers`.trim(),
        runs: file.markers.runs.map(([first, last, label]) => [inFrames(first, file), inFrames(last, file), label]),
      });
    await Promise.all(sides.map(({side, file}) => parts.lottie(host, file, side)));
  };
  const labelOf = (name: string) => {
    const [only, other] = sidesOf(name);
    return other || !only.side ? name : onlyOn(name, only.side === 'old' ? 'old' : 'new');
  };
  const first = Math.max(names.indexOf(readPlace().clip ?? namesIn(page.chosen)[0]), 0);
  page.controls.append(
    choice('Animation', names.map(labelOf), first, (position) => {
      page.dropFinding();
      notePlace({clip: names[position]});
      void show(names[position]);
    }),
  );
  await show(names[first]);
}
