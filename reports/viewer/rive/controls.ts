import {choice, element, toggle} from '../dom';
import {notePlace, readPlace} from '../place';
import type {Input, Value} from './inputs';

/** A number has no range in the file, so its box takes any value and the slider grows to reach it. */
function slider(name: string, value: number, set: (value: number) => void) {
  const range = element('input', {
    type: 'range',
    min: String(Math.min(0, 2 * value)),
    max: String(Math.max(/viseme/i.test(name) ? 5 : 100, 2 * value)),
    value: String(value),
    ariaLabel: name,
  });
  const box = element('input', {type: 'number', step: 'any', value: String(value), ariaLabel: `${name}, exactly`});
  box.style.width = '5em';
  range.oninput = () => set(Number((box.value = range.value)));
  box.oninput = () => {
    const typed = Number(box.value);
    [range.min, range.max, range.value] = [
      Math.min(Number(range.min), typed),
      Math.max(Number(range.max), typed),
      typed,
    ].map(String);
    set(typed);
  };
  return element('label', {}, name, range, box);
}

function colourBox(name: string, value: number, set: (value: number) => void) {
  const [alpha, colour] = [value & 0xff000000, value & 0xffffff];
  const box = element('input', {type: 'color', value: `#${colour.toString(16).padStart(6, '0')}`, ariaLabel: name});
  box.oninput = () => set(alpha | parseInt(box.value.slice(1), 16));
  return element('label', {}, name, box);
}

function controlOf({name, kind, choices = []}: Input, value: Value, set: (value: Value) => void): HTMLElement {
  switch (kind) {
    case 'number':
      return slider(name, Number(value), set);
    case 'boolean':
      return toggle(name, value !== 0, (isOn) => set(Number(isOn)));
    case 'trigger':
      return element('button', {onclick: () => set(1)}, `${name} ▸`);
    case 'colour':
      return colourBox(name, Number(value), set);
    case 'enum':
      return choice(name, choices, choices.indexOf(String(value)), (position) => set(choices[position]));
    case 'string': {
      const box = element('input', {
        type: 'text',
        value: String(value),
        ariaLabel: name,
        oninput: () => set(box.value),
      });
      return element('label', {}, name, box);
    }
  }
}

/** What the reader has set, which the fragment keeps. */
function keptValues(): Map<string, Value> {
  try {
    return new Map(JSON.parse(readPlace().inputs ?? '[]'));
  } catch {
    return new Map(); // the link was cut short or edited
  }
}

/**
 * An input and a property of one name, and those of both sides of a diff, share a control. In a file that has an idle
 * animation, an input with an animation's name is a gesture. An app plays one of those at a time, and so do we.
 */
export function controlsFor(inputs: Input[], animations: string[], onInput: (name: string) => void): HTMLElement[] {
  const kept = keptValues();
  const namesakes = (input: Input) => inputs.filter(({name, kind}) => name === input.name && kind === input.kind);
  const isGesture = ({name, kind}: Input) =>
    ['boolean', 'trigger'].includes(kind) && animations.includes(name) && animations.includes('idle');
  const apply = (input: Input, value: Value) => {
    for (const each of namesakes(input)) each.set(value);
    if (input.kind !== 'trigger') kept.set(input.name, value);
  };
  const release = (except?: Input) => {
    for (const [input, control] of controls) {
      if (input === except || input.kind !== 'boolean' || !isGesture(input)) continue;
      apply(input, 0);
      kept.delete(input.name);
      control.ariaPressed = 'false';
    }
  };
  const tell = (name: string) => {
    notePlace({inputs: kept.size > 0 ? JSON.stringify([...kept]) : undefined});
    onInput(name);
  };
  const controls = inputs
    .filter((input) => namesakes(input)[0] === input)
    .map((input): [Input, HTMLElement] => {
      const earlier = kept.get(input.name);
      const isKept = earlier !== undefined && input.kind !== 'trigger' && typeof earlier === typeof input.value;
      if (isKept) apply(input, earlier);
      const set = (value: Value) => {
        if (isGesture(input)) release(input);
        apply(input, value);
        tell(isGesture(input) && value === 0 ? 'idle' : input.name);
      };
      return [input, controlOf(input, isKept ? earlier : input.value, set)];
    });
  const idle = element('button', {}, 'idle');
  idle.onclick = () => {
    release();
    tell('idle');
  };
  const needsIdle = inputs.some(isGesture) && !inputs.some(({name}) => name === 'idle');
  return [...(needsIdle ? [idle] : []), ...controls.map(([, control]) => control)];
}
