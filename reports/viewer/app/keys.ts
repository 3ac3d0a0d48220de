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

const isWriting = ({target}: KeyboardEvent) =>
  target instanceof HTMLInputElement && ['text', 'search'].includes(target.type);

/** Space plays whatever has the focus. Enter still presses a button. */
export function bindPlaybackKeys(timeline: Timeline) {
  // Firefox presses a button as the key comes up.
  addEventListener('keyup', (event) => event.key === ' ' && event.preventDefault(), {signal: timeline.signal});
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
      const isSpace = event.key === ' ' && !isWriting(event);
      if (!isSpace && (isTyping(event) || frame === undefined)) return;
      event.preventDefault();
      if (frame === undefined) timeline.play(!timeline.isPlaying);
      else timeline.hold(frame);
    },
    {signal: timeline.signal},
  );
}
