/** The one clock of an asset's page. It sends `range`, `frame` and `state` events. */
export class Timeline extends EventTarget {
  /** Those that can be shown, ascending. Between them lie gaps, or what was left out of the page. */
  frames: ArrayLike<number> = [0];
  fps = 30;
  frame = 0;
  isPlaying = false;
  /** The number that the file gives frame 0, where it counts in another way than the findings. */
  inPoint = 0;
  /** Seconds, for what keeps its own time, as a state machine does. It runs on as the frames loop. */
  elapsed = 0;
  #owed = 0;
  /** Negative to play backwards. */
  #speed = 1;
  #bounces = false;

  constructor(readonly signal: AbortSignal) {
    super();
    let before: number | undefined;
    const tick = (now: number) => {
      if (signal.aborted) return;
      if (this.isPlaying && before !== undefined) this.#advance(Math.min(now - before, 100) / 1000);
      before = now;
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  get first() {
    return this.frames[0];
  }
  get last() {
    return this.frames[this.frames.length - 1];
  }
  /** The position of the frame in `frames`, if it is there. */
  get index() {
    return this.frames[this.#atOrBefore()] === this.frame ? this.#atOrBefore() : undefined;
  }

  /** From 0 to 1. */
  share(frame: number) {
    return (frame - this.first) / Math.max(this.last - this.first, 1);
  }

  on(event: 'range' | 'frame' | 'state', listener: () => void, signal = this.signal) {
    this.addEventListener(event, listener, {signal});
  }

  setRange(frames: ArrayLike<number> | number, fps: number, {speed = 1, bounces = false} = {}) {
    [this.#speed, this.#bounces] = [speed, bounces];
    this.frames = typeof frames === 'number' ? Array.from({length: Math.min(frames, 1e6)}, (_, i) => i) : frames;
    this.fps = fps;
    this.frame = this.first;
    this.dispatchEvent(new Event('range'));
    this.#show(speed < 0 ? this.last : this.first);
  }

  /** Moves the seconds by as much as the frames. */
  seek(frame: number) {
    const reached = Math.min(Math.max(Math.round(frame), this.first), this.last);
    this.elapsed = Math.max(this.elapsed + (reached - this.frame) / this.fps, 0);
    this.#show(reached);
  }

  play(isPlaying: boolean) {
    this.isPlaying = isPlaying;
    this.dispatchEvent(new Event('state'));
  }

  /** Stops at a frame. */
  hold(frame: number) {
    this.seek(frame);
    this.play(false);
  }

  #show(frame: number) {
    this.frame = frame;
    this.dispatchEvent(new Event('frame'));
  }

  #advance(seconds: number) {
    this.#owed += seconds * this.fps * Math.abs(this.#speed);
    const steps = Math.floor(this.#owed);
    this.#owed -= steps;
    this.elapsed += steps / (this.fps * (Math.abs(this.#speed) || 1));
    if (steps > 0) this.#step(steps);
  }

  #step(steps: number) {
    const count = this.frames.length;
    const period = this.#bounces ? Math.max(2 * (count - 1), 1) : count;
    const position = (((this.#atOrBefore() + Math.sign(this.#speed) * steps) % period) + period) % period;
    // The second half of a bounce runs the other way.
    if (position >= count) this.#speed = -this.#speed;
    this.#show(this.frames[position < count ? position : period - position]);
  }

  /** Shows each frame once, in the order of playing, whatever time that takes. Gives the seconds that it stands for. */
  *everyFrame() {
    const forwards = Array.from(this.frames);
    const frames = this.#speed < 0 ? [...forwards].reverse() : forwards;
    const seconds = 1 / (this.fps * (Math.abs(this.#speed) || 1));
    this.play(false);
    for (const frame of this.#bounces ? [...frames, ...frames.slice(1, -1).reverse()] : frames) {
      this.elapsed += seconds;
      this.#show(frame);
      yield seconds;
    }
  }

  #atOrBefore() {
    let low = 0;
    for (let high = this.frames.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.frames[middle] <= this.frame) low = middle;
      else high = middle;
    }
    return low;
  }
}
