// The light build has no code that runs expressions, so nothing in a file is executed.
import lottie, {type AnimationItem} from 'lottie-web/build/player/lottie_light_canvas';

/** Frames are worked out in seconds, and one that falls just short of a whole number would show the frame before. */
const nudge = 1e-6;

/**
 * Draws single frames of one animation with lottie-web, fitted into a square. The size is fixed, since the player
 * remembers the colours that it has set, and a canvas that is resized forgets them.
 */
export class Painter {
  readonly #canvas = document.createElement('canvas');
  readonly #item: AnimationItem;
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  #failure?: unknown;

  private constructor(
    data: {w: number; h: number; fr: number},
    readonly size: number,
  ) {
    this.#canvas.width = this.#canvas.height = size;
    [this.width, this.height, this.fps] = [Number(data.w), Number(data.h), Number(data.fr)];
    const context = this.#canvas.getContext('2d', {willReadFrequently: true}) as CanvasRenderingContext2D;
    // With no container, it draws on the context that it is given.
    const container = undefined as unknown as Element;
    this.#item = lottie.loadAnimation<'canvas'>({
      container,
      renderer: 'canvas',
      autoplay: false,
      loop: false,
      animationData: data,
      rendererSettings: {context, clearCanvas: true},
    });
    // It catches its own exceptions, and tells of them only here.
    this.#item.addEventListener(
      'error',
      (event) => (this.#failure = (event as unknown as {nativeError?: unknown}).nativeError),
    );
  }

  static async load(json: Uint8Array, size: number) {
    const painter = new Painter(JSON.parse(new TextDecoder().decode(json)), size);
    await painter.#ready();
    return painter;
  }

  /** Fits the frame into the target's canvas. Frames count from the animation's first. */
  paint(frame: number, target: CanvasRenderingContext2D) {
    const {width, height} = target.canvas;
    this.#item.goToAndStop(Math.min(frame + nudge, Math.max(this.#item.totalFrames - 1, 0)), true);
    if (this.#failure) throw this.#failure;
    const side = Math.max(this.width, this.height) * Math.min(width / this.width, height / this.height);
    target.imageSmoothingQuality = 'high';
    target.drawImage(this.#canvas, (width - side) / 2, (height - side) / 2, side, side);
  }

  close() {
    this.#item.destroy();
  }

  async #ready() {
    const longestWait = 10_000;
    const {imagePreloader} = this.#item as unknown as {imagePreloader: {loadedImages(): boolean}};
    for (const start = Date.now(); !this.#item.isLoaded || !imagePreloader.loadedImages(); ) {
      if (this.#failure) throw this.#failure;
      if (Date.now() - start > longestWait) throw new Error('it does not load the file');
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
}
