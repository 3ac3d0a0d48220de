import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  TextureLoader,
} from 'three';

import {floatsOf, type Textures} from '../data';

/** The skin's triangles with their textures. Each has corners of its own, since a vertex may lie on several images. */
export class Textured {
  readonly mesh: Mesh;
  /** Settles once the images can be drawn. */
  readonly loaded: Promise<unknown>;

  constructor(
    {images, runs, coordinates}: Textures,
    readonly triangles: Uint32Array,
  ) {
    const geometry = new BufferGeometry().setAttribute('uv', new BufferAttribute(floatsOf(coordinates), 2));
    for (const name of ['position', 'color'])
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * triangles.length), 3));
    runs.forEach(([first, image], at) =>
      geometry.addGroup(first, (runs[at + 1]?.[0] ?? triangles.length) - first, image + 1),
    );
    geometry.computeBoundingSphere();
    const usual = {flatShading: true, side: DoubleSide};
    const materials = images.map(() => new MeshLambertMaterial({...usual, alphaTest: 0.1}));
    this.loaded = Promise.allSettled(
      images.map(async (png, at) => {
        const map = await new TextureLoader().loadAsync(`data:image/png;base64,${png}`);
        Object.assign(map, {flipY: false, wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace});
        Object.assign(materials[at], {map, needsUpdate: true});
      }),
    );
    this.mesh = new Mesh(geometry, [new MeshLambertMaterial({...usual, vertexColors: true}), ...materials]);
    this.mesh.frustumCulled = false;
  }

  /** Takes the places and the plain colours of the vertices. */
  follow({attributes}: BufferGeometry) {
    for (const name of ['position', 'color']) {
      const [from, to] = [attributes[name].array, this.mesh.geometry.attributes[name]];
      this.triangles.forEach((vertex, corner) => {
        for (let axis = 0; axis < 3; ++axis) to.array[3 * corner + axis] = from[3 * vertex + axis];
      });
      to.needsUpdate = true;
    }
  }
}
