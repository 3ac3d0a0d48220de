import {type Clip, floatsOf, onlyOn, type SkinMesh} from '../data';
import {choice, keepingFocus, muted} from '../dom';
import {type Host, parts} from '../parts';
import {showTracks} from './lanes';
import {notePlace} from '../place';
import {renewable} from './renewable';

export function showClips(page: Host, clips: Clip[], mesh?: SkinMesh, wanted?: string) {
  const renew = renewable(page);
  const show = (clip: Clip) => {
    const host = renew();

    const frames = floatsOf(clip.frames);
    host.timeline.setRange(frames, clip.fps);
    host.stage.replaceChildren();
    host.controls.replaceChildren(menu, ...(clip.remark ? [muted(clip.remark)] : []));
    showTracks(
      host,
      host.findings.filter((finding) => (finding.clip ?? '') === clip.name),
      clip.lanes,
      clip.plots,
    );
    parts.scene(host, clip, mesh);
    if (frames.length < clip.count)
      host.controls.append(
        muted(`The page holds ${frames.length} of its ${clip.count} frames: those around the findings, and the first.`),
      );
    if (mesh && mesh.leftOut.length > 0)
      host.controls.append(muted(`The page leaves out ${mesh.leftOut.join(' and ')}.`));
    host.controls.hidden = !host.controls.querySelector(':scope > :not([hidden])');
  };
  const first = Math.max(
    clips.findIndex(({name}) => name === wanted),
    0,
  );
  const menu = choice(
    'Clip',
    clips.map((clip) => onlyOn(clip.name, clip.onlyOn)),
    first,
    (position) => {
      if (page.chosen?.clip !== undefined) page.dropFinding();
      notePlace({clip: clips[position].name, frame: undefined});
      keepingFocus(() => show(clips[position]));
    },
  );
  show(clips[first]);
}
