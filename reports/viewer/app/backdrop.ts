import {choice} from '../dom';
import {notePlace, readPlace} from '../place';

/** Art that is all white or all black shows on only some grounds. */
const backdrops = {theme: '', white: '#fff', grey: '#808080', black: '#000'};

export function backdropMenu(stage: HTMLElement) {
  const names = Object.keys(backdrops);
  const paint = (position: number) => stage.style.setProperty('--stage', Object.values(backdrops)[position]);
  const first = Math.max(names.indexOf(readPlace().backdrop ?? ''), 0);
  paint(first);
  return choice('Backdrop', names, first, (position) => {
    notePlace({backdrop: names[position]});
    paint(position);
  });
}
