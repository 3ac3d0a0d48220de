import {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';

import {floatsOf, type SkinMesh} from '../data';
import {colour} from '../dom';
import {Textured} from './textured';
import {type Extent, extentOf} from './viewport';

/** Stretch, or the weight of that bone; under 0 is plain. */
export type Paint = 'stretch' | number;

const plain = new Color('#b4bcc8');
const heat = ['#2b4fc4', '#22b5c9', '#5cc94f', '#f5d020', '#e02d24'].map((stop) => new Color(stop));
const strain = [new Color('#1f5fe0'), plain, new Color('#e02d24')];

function along(stops: Color[], share: number) {
  const place = Math.min(Math.max(share || 0, 0), 0.9999) * (stops.length - 1);
  return stops[Math.floor(place)].clone().lerp(stops[Math.floor(place) + 1], place % 1);
}

/** One mesh under the bone matrices that the rules used: blended, one-hot, and as a box for each bone. */
export class Skin {
  readonly blended: Mesh<BufferGeometry, MeshLambertMaterial>;
  readonly textured?: Textured;
  readonly rigid: Mesh;
  readonly blocks = new Group();
  /** No vertex is blended, so that the three ways to skin it would look alike. */
  readonly isRigid: boolean;
  readonly #morphs: Float32Array[];
  readonly #colours: Color[] = [];
  readonly #bind: Float32Array;
  readonly #triangles: Uint32Array;
  readonly #influences: Float32Array;
  readonly #first: Float32Array;
  readonly #boxes = new Map<number, Mesh>();

  constructor(
    readonly mesh: SkinMesh,
    readonly palettes: Float32Array,
    readonly morphWeights: Float32Array,
    readonly marked: Float32Array,
  ) {
    this.#bind = floatsOf(mesh.vertices);
    this.#triangles = Uint32Array.from(floatsOf(mesh.triangles));
    this.#influences = floatsOf(mesh.influences);
    this.#first = floatsOf(mesh.firstInfluence);
    [this.blended, this.rigid] = [this.#surface(), this.#surface()];
    this.isRigid = this.#influences.length / 2 === this.#bind.length / 3;
    this.#morphs = mesh.morphs.map(floatsOf);
    const parts = floatsOf(mesh.colours);
    for (let at = 0; at < parts.length; at += 4) {
      const tone = Number.isNaN(parts[at + 1]) ? plain : new Color().fromArray(parts, at + 1);
      while (this.#colours.length < (parts[at + 4] ?? this.#bind.length / 3)) this.#colours.push(tone);
    }
    this.textured = mesh.textures && new Textured(mesh.textures, this.#triangles);
    if (this.textured) this.blended.add(this.textured.mesh);
    if (marked.length > 0) this.#addMarks();
    const bounds = new Map<number, Box3>();
    for (let vertex = 0; vertex < this.#bind.length / 3; ++vertex) {
      const bone = this.#influences[2 * this.#first[vertex]];
      bounds.set(bone, (bounds.get(bone) ?? new Box3()).expandByPoint(new Vector3().fromArray(this.#bind, 3 * vertex)));
    }
    for (const [bone, box] of bounds) {
      const shape = new BoxGeometry(...box.getSize(new Vector3()).toArray()).translate(
        ...box.getCenter(new Vector3()).toArray(),
      );
      const block = new Mesh(
        shape,
        new MeshLambertMaterial({color: new Color().setHSL((bone * 0.618) % 1, 0.35, 0.5)}),
      );
      block.matrixAutoUpdate = false;
      this.blocks.add(block);
      this.#boxes.set(bone, block);
    }
  }

  extent(upAxis: number, index: number): Extent {
    this.pose(index, -1);
    const box = new Box3();
    const {array} = this.blended.geometry.attributes.position;
    // A prop may be a whole landscape.
    for (let at = 0; at < (3 * this.mesh.skinnedCount || array.length); at += 3)
      if (Number.isFinite(array[at] + array[at + 1] + array[at + 2]))
        box.expandByPoint(new Vector3().fromArray(array, at));
    return extentOf(box, upAxis, index, 1);
  }

  /** The first marked vertex, or else the middle of a bone's own, as it was last posed. */
  placeOf(bone: number) {
    const {array} = this.blended.geometry.attributes.position;
    if (this.marked.length > 0) return new Vector3().fromArray(array, 3 * this.marked[0]);
    const box = new Box3();
    for (let vertex = 0; vertex < array.length / 3; ++vertex)
      if (this.#influences[2 * this.#first[vertex]] === bone)
        box.expandByPoint(new Vector3().fromArray(array, 3 * vertex));
    return box.isEmpty() ? undefined : box.getCenter(new Vector3());
  }

  /** Past its last pose, as beside a longer old side, it keeps that. */
  pose(wanted: number, paint: Paint) {
    const index = Math.min(wanted, this.palettes.length / 12 / this.mesh.bones.length - 1);
    const palette = this.palettes.subarray(12 * index * this.mesh.bones.length);
    const shape = this.#shaped(index);
    for (const surface of this.isRigid ? [this.blended] : [this.blended, this.rigid]) {
      this.#deform(surface.geometry, shape, palette, surface === this.rigid);
      this.#paint(surface.geometry, paint, surface === this.rigid);
    }
    if (this.textured) {
      this.textured.mesh.visible = Number(paint) < 0;
      this.blended.material.visible = !this.textured.mesh.visible;
      if (this.textured.mesh.visible) this.textured.follow(this.blended.geometry);
    }
    for (const [bone, block] of this.#boxes) {
      const m = palette.subarray(12 * bone);
      block.matrix = new Matrix4(m[0], m[3], m[6], m[9], m[1], m[4], m[7], m[10], m[2], m[5], m[8], m[11], 0, 0, 0, 1);
    }
  }

  /** They show through the body, since one may lie inside it. */
  #addMarks() {
    const geometry = new BufferGeometry()
      .setIndex(Array.from(this.marked))
      .setAttribute('position', this.blended.geometry.attributes.position);
    geometry.computeBoundingSphere();
    const marks = new Points(
      geometry,
      new PointsMaterial({
        color: colour('error'),
        size: this.marked.length > 50 ? 4 : 10,
        sizeAttenuation: false,
        depthTest: false,
        transparent: true,
      }),
    );
    marks.frustumCulled = false;
    this.blended.add(marks);
  }

  #shaped(index: number) {
    const shape = this.#morphs.length > 0 ? this.#bind.slice() : this.#bind;
    this.#morphs.forEach((moves, morph) => {
      const weight = this.morphWeights[index * this.#morphs.length + morph];
      for (let at = 0; weight !== 0 && at < moves.length; at += 4)
        for (let axis = 0; axis < 3; ++axis) shape[3 * moves[at] + axis] += weight * moves[at + 1 + axis];
    });
    return shape;
  }

  #surface() {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(this.#triangles, 1));
    for (const name of ['position', 'color'])
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(this.#bind.length), 3));
    const surface = new Mesh(
      geometry,
      new MeshLambertMaterial({vertexColors: true, flatShading: true, side: DoubleSide}),
    );
    surface.frustumCulled = false;
    // Otherwise it is worked out from the vertices, with a complaint about each NaN.
    geometry.computeBoundingSphere();
    return surface;
  }

  #forInfluences(vertex: number, isRigid: boolean, visit: (bone: number, weight: number) => void) {
    const end = isRigid ? this.#first[vertex] + 1 : this.#first[vertex + 1];
    for (let i = this.#first[vertex]; i < end; ++i)
      visit(this.#influences[2 * i], isRigid ? 1 : this.#influences[2 * i + 1]);
  }

  #deform(geometry: BufferGeometry, bind: Float32Array, palette: Float32Array, isRigid: boolean) {
    const out = geometry.attributes.position.array.fill(0);
    for (let at = 0; at < bind.length; at += 3) {
      this.#forInfluences(at / 3, isRigid, (bone, weight) => {
        for (let axis = 0, m = 12 * bone; axis < 3; ++axis, ++m)
          out[at + axis] +=
            weight *
            (palette[m] * bind[at] + palette[m + 3] * bind[at + 1] + palette[m + 6] * bind[at + 2] + palette[m + 9]);
      });
    }
    geometry.attributes.position.needsUpdate = true;
  }

  /** For each vertex, the log2 of the ratio of its edge that has changed most. */
  #strains(posed: ArrayLike<number>) {
    const strains = new Float32Array(this.#bind.length / 3);
    const apart = (points: ArrayLike<number>, a: number, b: number) =>
      Math.hypot(
        points[3 * a] - points[3 * b],
        points[3 * a + 1] - points[3 * b + 1],
        points[3 * a + 2] - points[3 * b + 2],
      );
    this.#triangles.forEach((a, corner) => {
      const b = this.#triangles[corner % 3 === 2 ? corner - 2 : corner + 1];
      const value = Math.log2(apart(posed, a, b) / apart(this.#bind, a, b));
      for (const end of [a, b]) if (Math.abs(value) > Math.abs(strains[end])) strains[end] = value;
    });
    return strains;
  }

  #paint(geometry: BufferGeometry, paint: Paint, isRigid: boolean) {
    const strains = paint === 'stretch' ? this.#strains(geometry.attributes.position.array) : undefined;
    for (let vertex = 0; vertex < this.#bind.length / 3; ++vertex) {
      let weight = 0;
      this.#forInfluences(vertex, isRigid, (bone, share) => (weight += bone === paint ? share : 0));
      const tone = strains
        ? along(strain, (strains[vertex] + 1) / 2)
        : Number(paint) < 0
          ? this.#colours[vertex]
          : along(heat, weight);
      tone.toArray(geometry.attributes.color.array, 3 * vertex);
    }
    geometry.attributes.color.needsUpdate = true;
  }
}
