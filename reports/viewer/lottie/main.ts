import {bytesOf} from '../data';
import {parts} from '../parts';
import {Reel, type Shot} from '../reel';
import {Screen} from '../screen';
import {Painter} from './painter';

const stageSize = 900;

parts.lottie = async (host, file, side) => {
  let painter: Painter | undefined = undefined;
  const draw = () => {
    const {width, height} = screen.canvas;
    const context = screen.canvas.getContext('2d');
    if (!painter || !context) return;
    context.clearRect(0, 0, width, height);
    const frame = (host.timeline.frame * file.fps) / host.timeline.fps;
    screen.caption(
      frame >= file.frames ? `${side} has ended` : side,
      ...(file.lacksMedia ? ['Its images or text are missing here: the app supplies them.'] : []),
    );
    try {
      painter.paint(frame, context);
    } catch (error) {
      screen.caption(`lottie-web crashed on this file: ${error instanceof Error ? error.message : error}`);
    }
  };
  const screen = new Screen(host.stage, host.signal, draw);
  painter = await Painter.load(bytesOf(file.json), stageSize);
  host.signal.addEventListener('abort', () => painter.close());
  host.timeline.on('frame', draw, host.signal);
  draw();
};

/** For the visual rules and `animaudit render`. `bytes` is empty to go on with the same file. */
parts.studio = async () => {
  let painter: Painter | undefined;
  let file = '';
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d', {willReadFrequently: true}) as CanvasRenderingContext2D;
  return {
    async shoot(bytes: string, {size, poses, length, fps}: Shot) {
      file = bytes || file;
      if (bytes || painter?.size !== size) {
        painter?.close();
        painter = await Painter.load(bytesOf(file), size);
      }
      canvas.width = canvas.height = size;
      const reel = new Reel(size * size);
      for (const seconds of poses.length > 0 ? poses : Array.from({length}, (_, frame) => frame / fps)) {
        context.clearRect(0, 0, size, size);
        painter.paint(seconds * painter.fps, context);
        reel.add(new Uint32Array(context.getImageData(0, 0, size, size).data.buffer));
      }
      return {width: painter.width, height: painter.height, frames: await reel.base64()};
    },
  };
};
