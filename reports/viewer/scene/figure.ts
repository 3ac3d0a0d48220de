import {
  Box3,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';

import {type Clip, floatsOf, type Skeleton} from '../data';
import {colour} from '../dom';
import {type Extent, extentOf} from './viewport';

const up = new Vector3(0, 1, 0);

function span(mesh: Mesh, from: Vector3, to: Vector3) {
  mesh.position.lerpVectors(from, to, 0.5);
  mesh.quaternion.setFromUnitVectors(up, to.clone().sub(from).normalize());
  mesh.visible = from.distanceTo(to) > 0;
}

/** A skeleton of balls and rods, with its capsules, its foot contacts, and a halo on one joint. */
export class Figure {
  readonly group = new Group();
  readonly markedName: string;
  readonly #marked: number;
  readonly #positions: Float32Array;
  readonly #updates: ((index: number, frame: number) => void)[] = [];

  constructor(
    readonly skeleton: Skeleton,
    tone: string,
    clip?: Clip,
    subject = '',
  ) {
    this.#positions = floatsOf(skeleton.positions);
    // A finding on two parts names both.
    const marked = (this.#marked = skeleton.joints.indexOf(
      skeleton.joints.includes(subject) ? subject : subject.split('/')[0],
    ));
    this.markedName = marked < 0 ? '' : `${skeleton.joints[marked]} is marked`;
    const thickness = skeleton.size * (clip ? 0.0075 : 0.006);
    const [ball, rod] = [new SphereGeometry(1.7, 12, 8), new CylinderGeometry(0.8, 1, 1, 8)];
    const [usual, alarm] = [tone, colour('error')].map((color) => new MeshLambertMaterial({color}));
    skeleton.parents.forEach((parent, joint) => {
      const radius = thickness * (skeleton.details[joint] ? 0.45 : 1);
      this.#add(new Mesh(ball, joint === marked ? alarm : usual), (mesh, index) =>
        mesh.position.copy(this.place(joint, index)),
      ).scale.setScalar(radius);
      if (parent < 0) return;
      this.#add(new Mesh(rod, parent === marked ? alarm : usual), (mesh, index) => {
        span(mesh, this.place(parent, index), this.place(joint, index));
        mesh.scale.set(radius, this.place(parent, index).distanceTo(this.place(joint, index)), radius);
      });
    });
    if (marked >= 0) {
      const halo = new Mesh(
        new SphereGeometry(5 * thickness),
        new MeshBasicMaterial({color: colour('error'), transparent: true, opacity: 0.3}),
      );
      this.#add(halo, (mesh, index) => mesh.position.copy(this.place(marked, index)));
    }
    if (clip) this.#addContacts(clip, thickness);
    for (const {name, from, to, radius} of clip?.capsules ?? []) {
      const material = new MeshLambertMaterial({
        color: subject.split(' and ').includes(name) ? colour('error') : tone,
        transparent: true,
        opacity: 0.2,
        depthWrite: false,
      });
      const shape = new CapsuleGeometry(radius, this.place(from, 0).distanceTo(this.place(to, 0)) || 0, 6, 16);
      this.#add(new Mesh(shape, material), (mesh, index) => span(mesh, this.place(from, index), this.place(to, index)));
    }
  }

  place(joint: number, index: number) {
    return new Vector3().fromArray(this.#positions, 3 * (index * this.skeleton.joints.length + joint));
  }

  hips(index: number) {
    return this.place(this.skeleton.hips, index);
  }

  pose(index: number, frame: number) {
    for (const update of this.#updates) update(index, frame);
  }

  markedPlace(index: number) {
    return this.#marked < 0 ? undefined : this.place(this.#marked, index);
  }

  /** Where a human faces, by its hips. */
  ahead(index: number, upAxis: number) {
    const [left, right] = this.skeleton.sides?.map((joint) => this.place(joint, index)) ?? [];
    const ahead = left?.sub(right).cross(new Vector3().setComponent(upAxis, 1));
    return ahead?.length() > 0 ? ahead : undefined;
  }

  box(index: number) {
    const {parents} = this.skeleton;
    const isBody = (joint: number) =>
      parents[joint] >= 0 || parents.includes(joint) || parents.every((parent) => parent < 0);
    return new Box3().setFromPoints(
      parents
        .flatMap((_, joint) => (isBody(joint) ? [this.place(joint, index)] : []))
        .filter((point) => Number.isFinite(point.length())),
    );
  }

  /** Of a usual frame, so that one wild frame does not shrink the rest. */
  extent(upAxis: number): Extent {
    const count = this.#positions.length / 3 / this.skeleton.joints.length;
    const extents = Array.from({length: 9}, (_, i) => Math.floor((i * count) / 9))
      .filter((index) => !this.box(index).isEmpty())
      .map((index) =>
        extentOf(this.box(index).expandByScalar(0.03 * this.skeleton.size), upAxis, index, this.skeleton.size),
      )
      .sort((a, b) => a.radius - b.radius);
    return extents[Math.floor(extents.length * 0.7)] ?? extentOf(new Box3(new Vector3(), new Vector3()), upAxis, 0, 1);
  }

  /** From one frame to another: that of the hips along the ground, and of the middle in height beyond a mere bob. */
  travel(from: Extent, index: number, upAxis: number) {
    const height = (at: number) => this.box(at).getCenter(new Vector3()).getComponent(upAxis);
    const rise = height(index) - height(from.index);
    return this.hips(index)
      .sub(this.hips(from.index))
      .setComponent(upAxis, Math.sign(rise) * Math.max(Math.abs(rise) - 0.1 * from.radius, 0));
  }

  #add(mesh: Mesh, update: (mesh: Mesh, index: number, frame: number) => void) {
    this.group.add(mesh);
    this.#updates.push((index, frame) => update(mesh, index, frame));
    return mesh;
  }

  #addContacts(clip: Clip, thickness: number) {
    for (const {foot, runs} of clip.lanes) {
      if (foot === undefined) continue;
      const ring = new Mesh(
        new TorusGeometry(6 * thickness, 0.6 * thickness, 6, 24),
        new MeshBasicMaterial({color: colour('pass')}),
      );
      ring.lookAt(new Vector3().setComponent(clip.up, 1));
      this.#add(ring, (mesh, index, frame) => {
        mesh.position.copy(this.place(foot, index)).setComponent(clip.up, clip.floor ?? 0);
        mesh.visible = runs.some(([first, last]) => first <= frame && frame <= last);
      });
    }
  }
}
