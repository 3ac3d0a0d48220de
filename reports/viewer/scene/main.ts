import {Group, Object3D} from 'three';

import {type Clip, floatsOf, type SkinMesh} from '../data';
import {choice, colour, toggle} from '../dom';
import {type Host, parts} from '../parts';
import {Figure} from './figure';
import {Skin} from './skin';
import {type Panel, Viewport} from './viewport';

const together = (...objects: Object3D[]) => new Group().add(...objects);

function skeletonPanels(figure: Figure, old: Figure | undefined, isApart: boolean): Panel[] {
  if (!old) return [{caption: '', content: figure.group}];
  if (isApart)
    return [
      {caption: 'old', content: old.group},
      {caption: 'new', content: figure.group},
    ];
  return [{caption: 'old in orange, new in blue', content: together(old.group, figure.group)}];
}

parts.scene = (host: Host, clip: Clip, mesh?: SkinMesh) => {
  const subject = host.chosen?.subject ?? '';
  const figure = clip.skeleton && new Figure(clip.skeleton, colour('accent'), clip, subject);
  const old = clip.old && new Figure(clip.old, colour('old'));
  const skin = mesh && clip.palettes !== undefined ? new Skin(mesh, floatsOf(clip.palettes)) : undefined;
  const guide = skin ?? figure;
  if (!guide) return;

  const {timeline} = host;
  const marked = mesh?.bones.indexOf(subject) ?? -1;
  const isAboutSkin = host.chosen?.rule.startsWith('skin.') ?? !old;
  const shown = {isSkin: skin !== undefined && (isAboutSkin || !figure), isApart: false, paint: 0};
  if (host.chosen && isAboutSkin) shown.paint = host.chosen.rule === 'skin.stretch' ? 1 : marked < 0 ? 0 : marked + 2;

  const viewport = new Viewport(host, clip, guide.extent(clip.up));
  const update = () => {
    const index = timeline.index;
    if (index !== undefined) {
      figure?.pose(index, timeline.frame);
      old?.pose(index, timeline.frame);
      if (shown.isSkin) skin?.pose(index, shown.paint === 1 ? 'stretch' : shown.paint - 2);
    }
    viewport.draw(index === undefined ? undefined : figure?.hips(index));
  };
  const paint = choice(
    'Colour',
    ['plain', 'stretch', ...(mesh?.bones ?? []).map((bone) => `weight of ${bone}`)],
    shown.paint,
    (position) => {
      shown.paint = position;
      arrange();
    },
  );
  const apart = toggle('Side by side', false, (isOn) => {
    shown.isApart = isOn;
    arrange();
  });
  const arrange = () => {
    const scale = ['', ' · blue ½×, red 2×'][shown.paint] ?? ' · blue 0, red 1';
    if (skin && shown.isSkin)
      viewport.arrange([
        {caption: `LBS${scale}`, content: skin.blended},
        {caption: 'one-hot', content: skin.rigid},
        {caption: 'blocks', content: skin.blocks},
      ]);
    else if (figure)
      viewport.arrange(
        skeletonPanels(figure, old, shown.isApart).map((panel) => ({
          ...panel,
          caption: [panel.caption, figure.markedName].filter(Boolean).join(' · '),
        })),
      );
    paint.hidden = !shown.isSkin;
    apart.hidden = !old || shown.isSkin;
    update();
  };
  if (skin && figure) {
    host.controls.append(
      choice('Show', ['skin', 'skeleton'], shown.isSkin ? 0 : 1, (position) => {
        shown.isSkin = position === 0;
        arrange();
      }),
    );
  }
  host.controls.append(paint, apart);
  timeline.on('frame', update, host.signal);
  arrange();
};
