import {Group, Object3D, Vector3} from 'three';

import {type Clip, floatsOf, frameOf, type SkinMesh} from '../data';
import {choice, colour, toggle} from '../dom';
import {type Host, parts} from '../parts';
import {notePlace, readPlace} from '../place';
import {Figure} from './figure';
import {Skin} from './skin';
import {type Panel, Viewport} from './viewport';

/** A file may declare a skin whose bones move no vertex. */
function bonesInUse({influences}: SkinMesh) {
  return new Set(floatsOf(influences).filter((_, at) => at % 2 === 0)).size;
}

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

function skinPanels(skin: Skin, paint: number): Panel[] {
  const scale = ['', 'blue ½×, red 2×'][paint] ?? 'blue 0, red 1';
  const marks = skin.marked.length > 0 ? 'the vertices at fault are marked' : '';
  const first = {caption: [!skin.isRigid && 'LBS', scale, marks].filter(Boolean).join(' · '), content: skin.blended};
  return skin.isRigid
    ? [first]
    : [first, {caption: 'one-hot', content: skin.rigid}, {caption: 'blocks', content: skin.blocks}];
}

parts.scene = (host: Host, clip: Clip, mesh?: SkinMesh) => {
  const {timeline, chosen} = host;
  const subject = chosen?.subject ?? '';
  const figure =
    clip.skeleton && new Figure(clip.skeleton, colour(clip.onlyOn === 'old' ? 'old' : 'accent'), clip, subject);
  const old = clip.old && new Figure(clip.old, colour('old'));
  const marks = floatsOf(mesh?.marks[chosen?.fingerprint ?? ''] ?? '');
  const skin =
    mesh && clip.palettes !== undefined
      ? new Skin(mesh, floatsOf(clip.palettes), floatsOf(clip.morphWeights ?? ''), marks)
      : undefined;

  // The stage is set by the finding's frame, and its size by a usual one.
  const opening = Math.max(Array.from(timeline.frames).indexOf((chosen && frameOf(chosen)) ?? 0), 0);
  const usual = figure?.extent(clip.up);
  const ofSkin = skin?.extent(clip.up, usual?.index ?? 0);
  const place = readPlace();
  const isAboutSkin = chosen ? /^(skin|morph)\./.test(chosen.rule) : !old;
  const isSkin = skin !== undefined && (!figure || (place.show ? place.show === 'skin' : isAboutSkin));
  // Where the meshes are only things that a skeleton handles, it is drawn among them.
  const isAmongProps = mesh?.skinnedCount === 0 && (clip.skeleton?.joints.length ?? 0) > bonesInUse(mesh) + 2;
  const extent = isSkin && !isAmongProps ? ofSkin : usual;
  if (!extent) return;
  // Once the new side has ended, the camera goes on with the old one.
  const travelTo = (index: number) =>
    [figure, old]
      .map((each) => each?.travel(extent, index, clip.up))
      .find((travel) => Number.isFinite(travel?.length())) ?? new Vector3();
  const gapAt = (index: number) => (figure && old ? old.hips(index).sub(figure.hips(index)) : new Vector3());
  const bone = mesh?.bones.indexOf(subject) ?? -1;
  skin?.pose(opening, -1);
  const side = (skin?.placeOf(bone) ?? figure?.markedPlace(opening))?.sub(extent.centre).sub(travelTo(opening));
  const viewport = new Viewport(
    host,
    clip,
    extent,
    figure?.ahead(opening, clip.up) ?? new Vector3(...clip.ahead),
    side,
  );

  const paints = ['plain', 'stretch', ...(mesh?.bones ?? []).map((name) => `weight of ${name}`)];
  const paintOfFinding = chosen?.rule === 'skin.stretch' ? 1 : isAboutSkin && bone >= 0 ? bone + 2 : 0;
  const shown = {
    isSkin,
    // Two figures that are far from each other would be specks in one view.
    isApart: place.apart ? place.apart === 'true' : gapAt(opening).length() > 3 * extent.radius,
    paint: place.paint ? Math.max(paints.indexOf(place.paint), 0) : paintOfFinding,
  };
  const update = () => {
    const {index} = timeline;
    if (index === undefined) return viewport.draw();
    figure?.pose(index, timeline.frame);
    old?.pose(index, timeline.frame);
    if (shown.isSkin) skin?.pose(index, shown.paint === 1 ? 'stretch' : shown.paint - 2);
    const gap = shown.isSkin || !Number.isFinite(gapAt(index).length()) ? new Vector3() : gapAt(index);
    // Side by side, each is followed by itself.
    old?.group.position.copy(gap).multiplyScalar(shown.isApart ? -1 : 0);
    if (shown.isApart || gap.length() > 4 * extent.radius) gap.set(0, 0, 0);
    const travel = travelTo(index).addScaledVector(gap, 0.5);
    const toMark = figure?.markedPlace(index)?.sub(extent.centre).sub(travel).length() ?? 0;
    const toSkin = shown.isSkin && ofSkin ? ofSkin.radius + ofSkin.centre.distanceTo(extent.centre) : 0;
    viewport.draw(travel, Math.max(extent.radius + gap.length() / 2, toMark || 0, toSkin));
  };
  const paint = choice('Colour', paints, shown.paint, (position) => {
    shown.paint = position;
    notePlace({paint: paints[position]});
    arrange();
  });
  const apart = toggle('Side by side', shown.isApart, (isOn) => {
    shown.isApart = isOn;
    notePlace({apart: String(isOn)});
    arrange();
  });
  const arrange = () => {
    if (skin && figure && shown.isSkin && isAmongProps)
      viewport.arrange([{caption: figure.markedName, content: together(skin.blended, figure.group)}]);
    else if (skin && shown.isSkin) viewport.arrange(skinPanels(skin, shown.paint));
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
    const shows = ['skin', 'skeleton'];
    host.controls.append(
      choice('Show', shows, shown.isSkin ? 0 : 1, (position) => {
        shown.isSkin = position === 0;
        notePlace({show: shows[position]});
        arrange();
      }),
    );
  }
  host.controls.append(paint, apart);
  timeline.on('frame', update, host.signal);
  void skin?.textured?.loaded.then(() => host.signal.aborted || update());
  arrange();
};
