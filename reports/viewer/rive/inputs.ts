import type {Artboard, RiveCanvas, SMIInput, StateMachineInstance, ViewModelInstance} from '@rive-app/canvas-advanced';

/** A boolean is 0 or 1, a colour is 0xAARRGGBB, and any value fires a trigger. */
export type Value = number | string;

/** Something that an app can set: an input of a state machine, or a property of a view model. */
export interface Input {
  name: string;
  kind: 'boolean' | 'trigger' | 'number' | 'string' | 'enum' | 'colour';
  choices?: string[];
  get(): Value;
  set(value: Value): void;
}

function inputOf(rive: RiveCanvas, input: SMIInput, name: string): Input {
  if (input.type === rive.SMIInput.trigger)
    return {name, kind: 'trigger', get: () => 0, set: () => input.asTrigger().fire()};
  if (input.type === rive.SMIInput.bool)
    return {
      name,
      kind: 'boolean',
      get: () => Number(input.asBool().value),
      set: (value) => (input.asBool().value = value !== 0),
    };
  return {
    name,
    kind: 'number',
    get: () => Number(input.asNumber().value),
    set: (value) => (input.asNumber().value = Number(value)),
  };
}

export function machineInputs(rive: RiveCanvas, machine: StateMachineInstance): Input[] {
  return Array.from({length: machine.inputCount()}, (_, position) => machine.input(position)).map((input) =>
    inputOf(rive, input, input.name),
  );
}

export function nestedInputs(rive: RiveCanvas, artboard: Artboard, places: {path: string; name: string}[]): Input[] {
  return places.flatMap(({path, name}) => {
    const input = artboard.inputByPath(name, path);
    return input ? [inputOf(rive, input, `${path}/${name}`)] : [];
  });
}

function propertyOf(model: ViewModelInstance, own: string, type: string, name: string): Input | undefined {
  const settable = <Held extends Value>(kind: Input['kind'], property?: {value: Held}) =>
    property && {name, kind, get: () => property.value, set: (value: Value) => (property.value = value as Held)};
  switch (type) {
    case 'trigger':
      return model.trigger(own) && {name, kind: type, get: () => 0, set: () => model.trigger(own).trigger()};
    case 'boolean':
      return (
        model.boolean(own) && {
          name,
          kind: type,
          get: () => Number(model.boolean(own).value),
          set: (value) => (model.boolean(own).value = value !== 0),
        }
      );
    case 'number':
      return settable(type, model.number(own));
    case 'string':
      return settable(type, model.string(own));
    case 'color':
      return settable('colour', model.color(own));
    case 'enumType': {
      const input = settable('enum', model.enum(own));
      return input && {...input, choices: model.enum(own).values};
    }
  }
}

/** A view model may hold itself, so nested ones are followed only so deep. */
export function modelInputs(model: ViewModelInstance, prefix = '', depth = 3): Input[] {
  return model.getProperties().flatMap(({name, type}) => {
    const kind: string = type;
    if (kind !== 'viewModel') return propertyOf(model, name, kind, prefix + name) || [];
    const inner = depth > 0 && model.viewModel(name);
    return inner ? modelInputs(inner, `${prefix}${name}/`, depth - 1) : [];
  });
}
