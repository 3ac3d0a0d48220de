import {colour, element} from '../dom';
import type {Host} from '../parts';

function download(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  element('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The stage as one picture, with its captions, over a line that says what it shows. */
function compose(stage: HTMLElement, picture: HTMLCanvasElement, caption: string) {
  const context = picture.getContext('2d');
  if (!context) return;
  const origin = stage.getBoundingClientRect();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = colour('stage');
  context.fillRect(0, 0, picture.width, picture.height);
  context.fillStyle = colour('text');
  context.font = '13px system-ui, sans-serif';
  context.textAlign = 'center';
  for (const part of stage.querySelectorAll('canvas, .captions span')) {
    const {left, top, width, height} = part.getBoundingClientRect();
    if (part instanceof HTMLCanvasElement) context.drawImage(part, left - origin.left, top - origin.top, width, height);
    else context.fillText(part.textContent ?? '', left - origin.left + width / 2, top - origin.top + 14, width);
  }
  context.fillText(caption, origin.width / 2, origin.height + 19, origin.width - 20);
}

export function captureButtons({stage, timeline, signal}: Host, path: string, caption: () => string): HTMLElement[] {
  const name = path.replace(/^.*\//, '');
  const snapshot = () => {
    const picture = element('canvas', {
      width: 2 * Math.round((stage.offsetWidth * devicePixelRatio) / 2),
      height: 2 * Math.round(((stage.offsetHeight + 30) * devicePixelRatio) / 2),
    });
    compose(stage, picture, caption());
    return picture;
  };
  const save = element(
    'button',
    {onclick: () => snapshot().toBlob((blob) => blob && download(blob, `${name}.frame-${timeline.frame}.png`))},
    'Save PNG',
  );
  const canRecord = typeof MediaRecorder !== 'undefined' && MediaRecorder.isTypeSupported('video/webm');
  const record = element(
    'button',
    {disabled: !canRecord, title: canRecord ? '' : 'This browser cannot record WebM'},
    'Record WebM',
  );
  let stop: (() => void) | undefined;
  record.onclick = () => {
    if (stop) return stop();
    const picture = snapshot();
    const recorder = new MediaRecorder(picture.captureStream(30), {mimeType: 'video/webm'});
    const painter = setInterval(() => compose(stage, picture, caption()), 1000 / 30);
    recorder.ondataavailable = ({data}) => download(data, `${name}.webm`);
    recorder.start();
    record.textContent = 'Stop and save';
    timeline.play(true);
    stop = () => {
      clearInterval(painter);
      recorder.stop();
      record.textContent = 'Record WebM';
      stop = undefined;
    };
  };
  signal.addEventListener('abort', () => stop?.());
  return [save, record];
}
