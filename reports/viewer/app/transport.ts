import {div, element, figure} from '../dom';
import type {Host} from '../parts';
import {bindPlaybackKeys} from './keys';

/** The play button, the scrubber and the lanes. It moves every playhead under `page`. */
export function transportOf({timeline, lanes}: Host, page: HTMLElement, buttons: HTMLElement[]) {
  const play = element(
    'button',
    {id: 'play', title: 'Space', onclick: () => timeline.play(!timeline.isPlaying)},
    'Play',
  );
  const step = (label: string, by: number) =>
    element(
      'button',
      {ariaLabel: label, title: `${label} (arrow keys)`, onclick: () => timeline.hold(timeline.frame + by)},
      by < 0 ? '‹' : '›',
    );
  const scrubber = element('input', {
    id: 'scrubber',
    type: 'range',
    ariaLabel: 'Frame',
    oninput: () => timeline.seek(scrubber.valueAsNumber),
    onchange: () => timeline.play(false),
  });
  const readout = element('span', {id: 'frame', className: 'grow'});
  timeline.on('range', () => ([scrubber.min, scrubber.max] = [String(timeline.first), String(timeline.last)]));
  timeline.on('state', () => (play.textContent = timeline.isPlaying ? 'Pause' : 'Play'));
  timeline.on('frame', () => {
    scrubber.valueAsNumber = timeline.frame;
    readout.textContent = [
      `frame ${timeline.frame} of ${timeline.last}`,
      timeline.index === undefined ? 'not on this page' : `${(timeline.frame / timeline.fps).toFixed(2)} s`,
      timeline.inPoint !== 0 && `the file numbers it ${figure(timeline.frame + timeline.inPoint)}`,
    ]
      .filter(Boolean)
      .join(' · ');
    page.style.setProperty('--at', `${100 * timeline.share(timeline.frame)}%`);
  });
  bindPlaybackKeys(timeline);
  return div(
    'card',
    div('row', play, step('Back a frame', -1), step('On a frame', 1), readout, ...buttons),
    div('lane', element('span'), scrubber),
    lanes,
  );
}
