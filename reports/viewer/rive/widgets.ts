// One element for each kind of input.
import {choice, element, figure, toggle} from '../dom';
import type {Input, Value} from './inputs';

export interface Widget {
  element: HTMLElement;
  show(value: Value): void;
}

type Setter = (value: Value) => void;

/** A number has no range in the file, so its box takes any value and the slider grows to reach it. */
function slider(label: string, first: number, set: Setter): Widget {
  const isViseme = /viseme/i.test(label);
  const isShare = Math.abs(first) < 1 && first !== 0;
  const range = element('input', {
    type: 'range',
    step: isViseme ? '1' : 'any',
    min: String(Math.min(0, 2 * first)),
    max: String(isShare ? 1 : Math.max(isViseme ? 5 : 100, 2 * first)),
    ariaLabel: label,
  });
  const box = element('input', {type: 'number', step: 'any', ariaLabel: `${label}, exactly`});
  box.style.width = '5em';
  const slideTo = (value: number) => {
    [range.min, range.max] = [Math.min(Number(range.min), value), Math.max(Number(range.max), value)].map(String);
    range.valueAsNumber = value;
  };
  range.oninput = () => set(Number((box.value = figure(range.valueAsNumber))));
  box.oninput = () => {
    slideTo(Number(box.value));
    set(Number(box.value));
  };
  return {
    element: element('label', {}, label, range, box),
    show(value) {
      if (!Number.isFinite(value)) return;
      if (document.activeElement !== range) slideTo(Number(value));
      if (document.activeElement !== box) box.value = String(Number(Number(value).toPrecision(6)));
    },
  };
}

function colourBox(label: string, first: number, set: Setter): Widget {
  const box = element('input', {type: 'color', ariaLabel: label});
  box.oninput = () => set((first & 0xff000000) | parseInt(box.value.slice(1), 16));
  return {
    element: element('label', {}, label, box),
    show: (value) => (box.value = `#${(Number(value) & 0xffffff).toString(16).padStart(6, '0')}`),
  };
}

export function widgetOf({kind, choices = [], get}: Input, label: string, set: Setter): Widget {
  switch (kind) {
    case 'number':
      return slider(label, Number(get()), set);
    case 'boolean': {
      const button = toggle(label, false, (isOn) => set(Number(isOn)));
      return {element: button, show: (value) => (button.ariaPressed = String(value !== 0))};
    }
    case 'trigger':
      return {element: element('button', {onclick: () => set(1)}, `${label} ▸`), show: () => undefined};
    case 'colour':
      return colourBox(label, Number(get()), set);
    case 'enum': {
      const menu = choice(label, choices, 0, (position) => set(choices[position]));
      return {element: menu, show: (value) => (menu.select.selectedIndex = choices.indexOf(String(value)))};
    }
    case 'string': {
      const box = element('input', {type: 'text', ariaLabel: label, oninput: () => set(box.value)});
      return {element: element('label', {}, label, box), show: (value) => (box.value = String(value))};
    }
  }
}
