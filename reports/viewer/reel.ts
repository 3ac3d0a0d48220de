// What the scripts that draw for runner/browser are asked, and how they answer.

/** As in oracles/visual/studio.hpp. */
export interface Shot {
  artboard: number;
  animation?: number;
  machine?: number;
  size: number;
  margin: number;
  poses: number[];
  /** The artboard plays up to each pose, so that its nested artboards have moved on too. */
  playsUpToPoses: boolean;
  fps: number;
  length: number;
  kept: number[];
  cues: {frame: number; name: string; value: number}[];
}

/** Writes each frame as the runs of pixels in which it differs from the one before. */
export class Reel {
  #words = new Uint32Array(1 << 16);
  #length = 0;
  #previous: Uint32Array;

  constructor(pixels: number) {
    this.#previous = new Uint32Array(pixels);
  }

  add(frame = this.#previous) {
    if (this.#words.length < this.#length + 2 * frame.length + 2) {
      const larger = new Uint32Array(2 * (this.#words.length + frame.length + 1));
      larger.set(this.#words);
      this.#words = larger;
    }
    const [words, previous] = [this.#words, this.#previous];
    let end = this.#length;
    for (let at = 0; at < frame.length; ) {
      const start = at;
      while (at < frame.length && frame[at] === previous[at]) ++at;
      words[end++] = at - start;
      const count = end++;
      while (at < frame.length && frame[at] !== previous[at]) words[end++] = frame[at++];
      words[count] = end - count - 1;
    }
    this.#length = end;
    this.#previous = frame;
  }

  base64() {
    return new Promise<string>((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
      reader.readAsDataURL(new Blob([this.#words.subarray(0, this.#length)]));
    });
  }
}
