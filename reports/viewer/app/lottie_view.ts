import type {LottieFile} from '../data';
import {choice} from '../dom';
import {type Host, parts} from '../parts';
import {notePlace, readPlace} from '../place';
import {showTracks} from './lanes';
import {renewable} from './renewable';
import {namesIn} from './rive_view';

/** `old` has the animations of the old side of a diff, or of the golden. */
export async function showLottie(page: Host, animations: LottieFile[], old: LottieFile[] = []) {
  const renew = renewable(page);
  const show = async (position: number) => {
    const host = renew();
    const file = animations[position];
    const before = old.find(({name}) => name === file.name);
    host.timeline.setRange(file.frames, file.fps);
    host.stage.replaceChildren();
    showTracks(host, host.findings, file.markers.runs.length > 0 ? [file.markers] : [], []);
    await Promise.all([before && parts.lottie(host, before, 'old'), parts.lottie(host, file, before ? 'new' : '')]);
  };
  const names = animations.map(({name}) => name);
  const first = Math.max(names.indexOf(readPlace().clip ?? namesIn(page.chosen)[0]), 0);
  page.controls.append(
    choice('Animation', names, first, (position) => {
      page.dropFinding();
      notePlace({clip: names[position]});
      void show(position);
    }),
  );
  await show(first);
}
