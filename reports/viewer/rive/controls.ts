import {onlyOn} from '../data';
import {element} from '../dom';
import {notePlace, readPlace} from '../place';
import type {Input, Value} from './inputs';
import {type Widget, widgetOf} from './widgets';

/** What the reader has set, which the fragment keeps. */
function keptValues(): Map<string, Value> {
  try {
    return new Map(JSON.parse(readPlace().inputs ?? '[]'));
  } catch {
    return new Map(); // the link was cut short or edited
  }
}

interface Control {
  /** The last is the newest side's. */
  inputs: Input[];
  widget: Widget;
  shown?: Value;
}

/**
 * An input and a property of one name, and those of both sides of a diff, share a control. In a file that has an idle
 * animation, an input with an animation's name is a gesture. An app plays one of those at a time, and so do we.
 */
export class Controls {
  readonly elements: HTMLElement[] = [];
  readonly #controls: Control[] = [];
  readonly #kept = keptValues();

  /** `sides` has the old side's inputs before the new side's. */
  constructor(
    sides: Input[][],
    readonly animations: string[],
    readonly onInput: (name: string) => void,
  ) {
    const all = sides.flat();
    if (all.some((input) => this.#isGesture(input)) && !all.some(({name}) => name === 'idle'))
      this.elements.push(element('button', {onclick: () => this.#rest()}, 'idle'));
    for (const input of [...sides].reverse().flat()) {
      const isNamesake = ({name, kind}: Input) => name === input.name && kind === input.kind;
      if (this.#controls.some(({inputs}) => isNamesake(inputs[0]))) continue;
      const [isOld, isNew = true] = sides.map((side) => side.some(isNamesake));
      this.#add(all.filter(isNamesake), onlyOn(input.name, isOld === isNew ? undefined : isOld ? 'old' : 'new'));
    }
    this.refresh();
  }

  refresh() {
    for (const control of this.#controls) {
      const value = control.inputs[control.inputs.length - 1].get();
      if (value !== control.shown) control.widget.show((control.shown = value));
    }
  }

  press(name: string) {
    for (const {inputs} of this.#controls) if (inputs[0].name === name) this.#apply(inputs, 1);
    this.refresh();
  }

  #add(inputs: Input[], label: string) {
    const [input] = inputs;
    const earlier = this.#kept.get(input.name);
    if (earlier !== undefined && input.kind !== 'trigger' && typeof earlier === typeof input.get())
      this.#apply(inputs, earlier);
    const widget = widgetOf(input, label, (value) => {
      if (this.#isGesture(input)) this.#releaseGestures();
      this.#apply(inputs, value);
      this.#tell(this.#isGesture(input) && value === 0 ? 'idle' : input.name);
    });
    this.#controls.push({inputs, widget});
    this.elements.push(widget.element);
  }

  #isGesture({name, kind}: Input) {
    return ['boolean', 'trigger'].includes(kind) && this.animations.includes(name) && this.animations.includes('idle');
  }

  #apply(inputs: Input[], value: Value) {
    for (const input of inputs) input.set(value);
    if (inputs[0].kind !== 'trigger') this.#kept.set(inputs[0].name, value);
  }

  #releaseGestures() {
    for (const {inputs} of this.#controls) {
      if (inputs[0].kind !== 'boolean' || !this.#isGesture(inputs[0])) continue;
      this.#apply(inputs, 0);
      this.#kept.delete(inputs[0].name);
    }
  }

  #rest() {
    this.#releaseGestures();
    this.#tell('idle');
  }

  #tell(name: string) {
    notePlace({inputs: this.#kept.size > 0 ? JSON.stringify([...this.#kept]) : undefined});
    this.refresh();
    this.onInput(name);
  }
}
