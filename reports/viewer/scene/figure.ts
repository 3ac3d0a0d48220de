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
import type {Extent} from './viewport';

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
  readonly #positions: Float32Array;
  readonly #updates: ((index: number, frame: number) => void)[] = [];

  constructor(
    readonly skeleton: Skeleton,
    tone: string,
    clip?: Clip,
    subject = '',
  ) {
    this.#positions = floatsOf(skeleton.positions);
    const marked = skeleton.joints.indexOf(subject);
    this.markedName = marked < 0 ? '' : `${subject} is marked`;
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

  /** Of a usual frame, so that one wild frame does not shrink the rest. */
  extent(upAxis: number): Extent {
    const count = this.#positions.length / 3 / this.skeleton.joints.length;
    const isBody = (joint: number) =>
      this.skeleton.parents[joint] >= 0 ||
      this.skeleton.parents.includes(joint) ||
      this.skeleton.parents.every((parent) => parent < 0);
    const boxes = Array.from({length: 9}, (_, i) => Math.floor((i * count) / 9))
      .map((index) =>
        new Box3().setFromPoints(
          this.skeleton.joints
            .flatMap((_, joint) => (isBody(joint) ? [this.place(joint, index)] : []))
            .filter((point) => Number.isFinite(point.length())),
        ),
      )
      .filter((box) => !box.isEmpty())
      .sort((a, b) => a.min.distanceTo(a.max) - b.min.distanceTo(b.max));
    const box = boxes[Math.floor(boxes.length * 0.7)] ?? new Box3(new Vector3(), new Vector3());
    return {
      centre: box.getCenter(new Vector3()),
      radius: box.min.distanceTo(box.max) * 0.58 || this.skeleton.size,
      lowest: box.min.getComponent(upAxis),
    };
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
