import {div, element} from './dom';

/** A canvas on the stage, with captions across its top. It is as large as its box, in device pixels. */
export class Screen {
  readonly canvas = element('canvas');
  readonly #captions = div('captions');
  readonly box = div('screen', this.canvas, this.#captions);

  constructor(stage: HTMLElement, signal: AbortSignal, redraw: () => void) {
    stage.append(this.box);
    const observer = new ResizeObserver(() => {
      this.canvas.width = Math.max(1, Math.round(this.box.clientWidth * devicePixelRatio));
      this.canvas.height = Math.max(1, Math.round(this.box.clientHeight * devicePixelRatio));
      redraw();
    });
    observer.observe(this.box);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  caption(...texts: string[]) {
    this.#captions.replaceChildren(...texts.map((text) => element('span', {}, text)));
  }
}
