import {BufferTarget, CanvasSource, Output, QUALITY_HIGH, WebMOutputFormat} from 'mediabunny';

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
  context.fillStyle = getComputedStyle(stage).getPropertyValue('--stage');
  context.fillRect(0, 0, origin.width, origin.height);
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
  const canRecord = typeof VideoEncoder !== 'undefined';
  const record = element(
    'button',
    {disabled: !canRecord, title: canRecord ? '' : 'This browser cannot record WebM'},
    'Record WebM',
  );
  let isRecording = false;
  record.onclick = async () => {
    isRecording = !isRecording;
    if (!isRecording) return;
    record.textContent = 'Stop and save';
    try {
      const picture = snapshot();
      const output = new Output({format: new WebMOutputFormat(), target: new BufferTarget()});
      const video = new CanvasSource(picture, {codec: 'vp8', bitrate: QUALITY_HIGH});
      output.addVideoTrack(video);
      await output.start();
      let time = 0;
      for (const seconds of timeline.everyFrame()) {
        compose(stage, picture, caption());
        await video.add(time, seconds);
        time += seconds;
        // The page gets its turn, so that the reader sees the frames go by and can stop.
        await new Promise((resolve) => setTimeout(resolve));
        if (!isRecording) break;
      }
      await output.finalize();
      if (output.target.buffer) download(new Blob([output.target.buffer], {type: 'video/webm'}), `${name}.webm`);
    } finally {
      isRecording = false;
      record.textContent = 'Record WebM';
    }
  };
  signal.addEventListener('abort', () => (isRecording = false));
  for (const button of [save, record]) button.className = 'capture';
  return [save, record];
}
