import type {RiveCanvas, StateMachineInstance, ViewModelInstance} from '@rive-app/canvas-advanced';

import {element, toggle} from '../dom';

export interface Input {
  name: string;
  kind: 'boolean' | 'trigger' | 'number';
  value: number;
  set(value: number): void;
}

export function machineInputs(rive: RiveCanvas, machine: StateMachineInstance): Input[] {
  return Array.from({length: machine.inputCount()}, (_, position): Input => {
    const input = machine.input(position);
    const {name, type} = input;
    if (type === rive.SMIInput.trigger) return {name, kind: 'trigger', value: 0, set: () => input.asTrigger().fire()};
    if (type === rive.SMIInput.bool)
      return {
        name,
        kind: 'boolean',
        value: Number(input.asBool().value),
        set: (value) => (input.asBool().value = value !== 0),
      };
    return {
      name,
      kind: 'number',
      value: Number(input.asNumber().value),
      set: (value) => (input.asNumber().value = value),
    };
  });
}

export function modelInputs(model: ViewModelInstance): Input[] {
  return model.getProperties().flatMap(({name, type}): Input[] => {
    const kind: string = type;
    if (kind === 'trigger' && model.trigger(name))
      return [{name, kind, value: 0, set: () => model.trigger(name).trigger()}];
    if (kind === 'boolean' && model.boolean(name))
      return [
        {
          name,
          kind,
          value: Number(model.boolean(name).value),
          set: (value) => (model.boolean(name).value = value !== 0),
        },
      ];
    return kind === 'number' && model.number(name)
      ? [{name, kind, value: model.number(name).value, set: (value) => (model.number(name).value = value)}]
      : [];
  });
}

/** A number has no range in the file, so its box takes any value and the slider grows to reach it. */
function slider({name, value}: Input, set: (value: number) => void) {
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

/** An input and a property of one name, and those of both sides of a diff, share a control. */
export function controlsFor(inputs: Input[], onInput: (name: string) => void): HTMLElement[] {
  const namesakes = (input: Input) => inputs.filter(({name, kind}) => name === input.name && kind === input.kind);
  return inputs
    .filter((input) => namesakes(input)[0] === input)
    .map((input) => {
      const set = (value: number) => {
        for (const each of namesakes(input)) each.set(value);
        onInput(value === 0 ? '' : input.name);
      };
      if (input.kind === 'number') return slider(input, set);
      return input.kind === 'boolean'
        ? toggle(input.name, input.value !== 0, (isOn) => set(Number(isOn)))
        : element('button', {onclick: () => set(1)}, `${input.name} ▸`);
    });
}
