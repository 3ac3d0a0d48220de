import type {Timeline} from '../timeline';

/** Whether the key belongs to the browser, or to the control that has the focus. */
export function isTyping({target, ctrlKey, metaKey, altKey}: KeyboardEvent) {
  return (
    ctrlKey ||
    metaKey ||
    altKey ||
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && target.id !== 'scrubber')
  );
}

export function bindPlaybackKeys(timeline: Timeline) {
  addEventListener(
    'keydown',
    (event) => {
      const step = event.shiftKey ? 10 : 1;
      const frame = {
        ArrowLeft: timeline.frame - step,
        ArrowRight: timeline.frame + step,
        Home: timeline.first,
        End: timeline.last,
      }[event.key];
      const isSpace = event.key === ' ' && !(event.target instanceof HTMLButtonElement);
      if (isTyping(event) || (frame === undefined && !isSpace)) return;
      event.preventDefault();
      if (frame === undefined) timeline.play(!timeline.isPlaying);
      else timeline.hold(frame);
    },
    {signal: timeline.signal},
  );
}
