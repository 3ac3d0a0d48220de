import {
  type Box3,
  CanvasTexture,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  SRGBColorSpace,
  Vector3,
  WebGLRenderer,
} from 'three';
import {OrbitControls} from 'three/addons/controls/OrbitControls.js';

import type {Clip} from '../data';
import {colour, element} from '../dom';
import type {Host} from '../parts';
import {notePlace, readPlace} from '../place';
import {Screen} from '../screen';

export interface Panel {
  caption: string;
  content: Object3D;
}

/** In the file's own units and axes. */
export interface Extent {
  centre: Vector3;
  /** Half of its larger side, as it is seen from any way round. */
  radius: number;
  lowest: number;
  /** The position of the frame that this is of. */
  index: number;
}

export function extentOf(box: Box3, upAxis: number, index: number, least: number): Extent {
  const size = box.getSize(new Vector3());
  const height = size.getComponent(upAxis);
  const across = size.setComponent(upAxis, 0).length();
  return {
    centre: box.getCenter(new Vector3()),
    radius: Math.max(height + 0.25 * across, 0.8 * across) / 2 || least,
    lowest: box.min.getComponent(upAxis),
    index,
  };
}

/** At this distance, a figure of radius 1 nearly fills the camera's height. */
const distance = 4;

/** Where the reader has put the camera and its target, from the figure's centre. */
function keptCamera() {
  const numbers = (readPlace().camera ?? '').split(',').map(Number);
  return numbers.length === 6 && numbers.every(Number.isFinite)
    ? [new Vector3().fromArray(numbers), new Vector3().fromArray(numbers, 3)]
    : undefined;
}

/** Tiles half a unit wide. It lets through what sinks under it. */
function floor() {
  const tile = element('canvas', {width: 128, height: 128});
  const context = tile.getContext('2d');
  if (context) {
    context.fillStyle = colour('line');
    for (const corner of [0, 64]) context.fillRect(corner, corner, 64, 64);
  }
  const map = Object.assign(new CanvasTexture(tile), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 8,
  });
  map.repeat.set(32, 32);
  return new Mesh(
    new PlaneGeometry(32, 32, 16, 16).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({map, transparent: true, opacity: 0.6, depthWrite: false}),
  );
}

/** Panels side by side under one orbiting camera. Their content is scaled to a radius of 1 and stood on the floor. */
export class Viewport {
  readonly #screen: Screen;
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(32, 1, 0.02, 100);
  readonly #orbit: OrbitControls;
  readonly #scene = new Scene();
  readonly #world = new Group();
  readonly #grid = floor();
  readonly #extent: Extent;
  readonly #focus = new Vector3();
  #panels: Panel[] = [];
  #widening = 1;

  /** The world is turned so that `ahead` points at the reader. The camera looks from the side that `subject` is on. */
  constructor(host: Host, clip: Clip, extent: Extent, ahead: Vector3, subject?: Vector3) {
    const {centre, radius, lowest} = (this.#extent = extent);
    this.#screen = new Screen(host.stage, host.signal, () => this.#render());
    this.#renderer = new WebGLRenderer({canvas: this.#screen.canvas, antialias: true, preserveDrawingBuffer: true});
    this.#renderer.setScissorTest(true);
    this.#world.scale.setScalar(1 / radius);
    this.#world.rotation.set(clip.up === 2 ? -Math.PI / 2 : 0, 0, clip.up === 0 ? Math.PI / 2 : 0);
    this.#world.position.y = -(clip.floor ?? lowest) / radius;
    const facing = ahead.clone().applyEuler(this.#world.rotation);
    this.#world.rotateOnWorldAxis(new Vector3(0, 1, 0), -Math.atan2(facing.x, facing.z) || 0);
    this.#focus.copy(this.#world.localToWorld(centre.clone()));
    const sun = new DirectionalLight(0xffffff, 1.8);
    sun.position.set(0.4, 0.8, 1);
    this.#camera.add(sun, sun.target);
    this.#scene.background = new Color(colour('stage'));
    this.#scene.fog = new Fog(colour('stage'), 5.5, 13);
    this.#scene.add(this.#world, this.#grid, this.#camera, new HemisphereLight(0xffffff, 0x556070, 1.3));
    const side = subject?.clone().applyEuler(this.#world.rotation).divideScalar(radius) ?? new Vector3();
    const isBehind = side.z < -0.25;
    const usual = new Vector3((side.x < -0.02 ? -1 : 1) * (isBehind ? 1.3 : 0.6), 0.25, isBehind ? -0.6 : 1).setLength(
      distance,
    );
    const [position, target] = keptCamera() ?? [usual, new Vector3()];
    this.#camera.position.copy(position).add(this.#focus);
    this.#orbit = new OrbitControls(this.#camera, this.#screen.canvas);
    this.#orbit.target.copy(target).add(this.#focus);
    this.#orbit.maxDistance = 10;
    this.#orbit.update();
    this.#orbit.addEventListener('change', () => this.#render());
    this.#orbit.addEventListener('end', () => {
      const numbers = [this.#camera.position, this.#orbit.target].flatMap((point) =>
        point.clone().sub(this.#focus).toArray(),
      );
      notePlace({camera: numbers.map((number) => number.toFixed(3)).join(',')});
    });
    host.signal.addEventListener('abort', () => {
      this.#scene.traverse((object) => object instanceof Mesh && object.geometry.dispose());
      this.#orbit.dispose();
      this.#renderer.dispose();
      this.#renderer.forceContextLoss();
    });
  }

  arrange(panels: Panel[]) {
    this.#panels = panels;
    this.#world.clear().add(...panels.map((panel) => panel.content));
  }

  /** The camera follows the figure's `travel` from its extent, and widens until it has `reach` in view around it. */
  draw(travel = new Vector3(), reach = 0) {
    this.#screen.caption(...this.#panels.map((panel) => panel.caption));
    if (Number.isFinite(travel.length() + reach)) {
      const place = this.#world.localToWorld(this.#extent.centre.clone().add(travel));
      const step = place.clone().sub(this.#focus);
      for (const point of [this.#focus, this.#camera.position, this.#orbit.target]) point.add(step);
      this.#grid.position.set(Math.round(place.x / 2) * 2, 0, Math.round(place.z / 2) * 2);
      this.#widening = Math.min(Math.max(1, reach / this.#extent.radius), 3);
    }
    this.#render();
  }

  #render() {
    const {width, height} = this.#screen.canvas;
    const each = width / Math.max(this.#panels.length, 1);
    this.#camera.aspect = each / height;
    this.#camera.zoom = Math.min(1, this.#camera.aspect) / this.#widening;
    this.#camera.updateProjectionMatrix();
    this.#panels.forEach((panel, position) => {
      for (const other of this.#panels) other.content.visible = other === panel;
      this.#renderer.setViewport(position * each, 0, each, height);
      this.#renderer.setScissor(position * each, 0, each + 1, height);
      this.#renderer.render(this.#scene, this.#camera);
    });
  }
}
