import {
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
import {Screen} from '../screen';

export interface Panel {
  caption: string;
  content: Object3D;
}

/** In the file's own units and axes. */
export interface Extent {
  centre: Vector3;
  radius: number;
  lowest: number;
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
  readonly #start: Vector3;
  #panels: Panel[] = [];
  #hipsAtStart?: Vector3;

  constructor(host: Host, clip: Clip, {centre, radius, lowest}: Extent) {
    this.#screen = new Screen(host.stage, host.signal, () => this.#render());
    this.#renderer = new WebGLRenderer({canvas: this.#screen.canvas, antialias: true, preserveDrawingBuffer: true});
    this.#renderer.setScissorTest(true);
    this.#world.scale.setScalar(1 / radius);
    this.#world.rotation.set(clip.up === 2 ? -Math.PI / 2 : 0, 0, clip.up === 0 ? Math.PI / 2 : 0);
    this.#world.position.y = -(clip.floor ?? lowest) / radius;
    this.#start = this.#world.localToWorld(centre.clone());
    const sun = new DirectionalLight(0xffffff, 1.8);
    sun.position.set(0.4, 0.8, 1);
    this.#camera.add(sun, sun.target);
    this.#scene.background = new Color(colour('stage'));
    this.#scene.fog = new Fog(colour('stage'), 4.5, 12);
    this.#scene.add(this.#world, this.#grid, this.#camera, new HemisphereLight(0xffffff, 0x556070, 1.3));
    this.#camera.position.set(2, 0.9, 3.3).add(this.#start);
    this.#orbit = new OrbitControls(this.#camera, this.#screen.canvas);
    this.#orbit.target.copy(this.#start);
    this.#orbit.maxDistance = 10;
    this.#orbit.update();
    this.#orbit.addEventListener('change', () => this.#render());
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

  /** The camera follows the hips along the ground. */
  draw(hips?: Vector3) {
    this.#screen.caption(...this.#panels.map((panel) => panel.caption));
    if (hips && Number.isFinite(hips.length())) {
      const place = this.#world.localToWorld(hips.clone()).setY(0);
      this.#hipsAtStart ??= this.#start.clone().setY(0);
      const step = place.clone().sub(this.#hipsAtStart);
      this.#hipsAtStart = place;
      this.#camera.position.add(step);
      this.#orbit.target.add(step);
      this.#grid.position.set(Math.round(place.x / 2) * 2, 0, Math.round(place.z / 2) * 2);
    }
    this.#render();
  }

  #render() {
    const {width, height} = this.#screen.canvas;
    const each = width / Math.max(this.#panels.length, 1);
    this.#camera.aspect = each / height;
    this.#camera.zoom = Math.min(1, this.#camera.aspect * 1.1);
    this.#camera.updateProjectionMatrix();
    this.#panels.forEach((panel, position) => {
      for (const other of this.#panels) other.content.visible = other === panel;
      this.#renderer.setViewport(position * each, 0, each, height);
      this.#renderer.setScissor(position * each, 0, each + 1, height);
      this.#renderer.render(this.#scene, this.#camera);
    });
  }
}
