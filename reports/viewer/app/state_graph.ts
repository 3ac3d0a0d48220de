// Draws a state machine of Unity or Godot, in columns by how many transitions lead to each state from the start.
import type {Finding, StateGraph} from '../data';
import {div, element} from '../dom';

const box = {width: 140, height: 26, across: 190, down: 40, margin: 12};
const longestLabel = 20;

interface Point {
  label: string;
  next: number[];
  isMarked: boolean;
  isGhost?: boolean;
}

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const isAbout = (finding: Finding | undefined, name: string) =>
  name !== '' &&
  finding !== undefined &&
  (finding.subject === name || finding.message.split(';')[0].includes(`'${name}'`));

function pointsOf({states, fromAnywhere}: StateGraph, all: StateGraph[], finding?: Finding): Point[] {
  const points: Point[] = states.map(({name, next, isFinal}, at) => ({
    label: name || (at === 0 ? 'Start' : isFinal ? 'End' : ''),
    next,
    isMarked: isAbout(finding, name),
  }));
  if (fromAnywhere.length > 0) points.push({label: 'Any state', next: fromAnywhere, isMarked: false});
  // Code that asks for a state which no layer has gets a box of its own, which nothing leads to.
  const isAnyMarked = all.some(
    (graph) =>
      graph.states.some(({name}) => isAbout(finding, name)) ||
      graph.conditions.some(([, , name]) => name === finding?.subject),
  );
  if (finding?.subject && finding.severity !== 'note' && !isAnyMarked && states === all[0].states)
    points.push({label: finding.subject, next: [], isMarked: true, isGhost: true});
  return points;
}

/** The points without a label are passed through, so that an arrow leads from one box to the next. */
function targetsOf(points: Point[], from: number, firstSteps = points[from].next) {
  const seen = new Set(firstSteps);
  for (const at of seen) if (!points[at].label) for (const further of points[at].next) seen.add(further);
  return [...seen].filter((at) => points[at].label && at !== from);
}

/** The points that no transition leads to stand in the first column. */
function placesOf(points: Point[]) {
  const columns = new Map<number, number>();
  for (const start of points.keys()) {
    if (columns.has(start) || !points[start].label) continue;
    const reached = new Map([[start, 0]]);
    for (const [at, column] of reached)
      for (const target of targetsOf(points, at))
        if (!reached.has(target) && !columns.has(target)) reached.set(target, column + 1);
    for (const [at, column] of reached) columns.set(at, column);
  }
  const rows: number[] = [];
  return new Map(
    [...columns].map(([at, column]) => {
      rows[column] = (rows[column] ?? -1) + 1;
      return [at, {x: box.margin + column * box.across, y: box.margin + rows[column] * box.down}];
    }),
  );
}

function arrow(from: {x: number; y: number}, to: {x: number; y: number}, tested: string[], isMarked: boolean) {
  const isForward = to.x > from.x;
  // Each way between two boxes has a line of its own.
  const height = box.height * (isForward ? 0.35 : 0.7);
  const start = from.x + (to.x < from.x ? 0 : box.width);
  const end = to.x + (isForward ? 0 : box.width);
  const [out, back] = [to.x < from.x ? -30 : 30, isForward ? -30 : 30];
  const [y0, y1] = [from.y + height, to.y + height];
  const head = back / 5;
  return shape(
    'path',
    {
      d: `M${start} ${y0}C${start + out} ${y0} ${end + back} ${y1} ${end} ${y1}m${head} -3L${end} ${y1}l${head} 3`,
      class: isMarked ? 'marked' : '',
    },
    shape('title', {}, tested.join(', ')),
  );
}

export function drawStateGraph(graph: StateGraph, all: StateGraph[], finding?: Finding) {
  const points = pointsOf(graph, all, finding);
  const places = placesOf(points);
  const arrows = [...places].flatMap(([at, from]) =>
    targetsOf(points, at).map((target) => {
      const tested = graph.conditions
        .filter(([start, end]) => start === at && targetsOf(points, at, [end]).includes(target))
        .map(([, , parameter]) => parameter);
      return arrow(from, places.get(target) ?? from, tested, tested.includes(finding?.subject ?? ''));
    }),
  );
  const boxes = [...places].map(([at, {x, y}]) => {
    const {label, isMarked, isGhost} = points[at];
    const shown = isGhost ? `${label} ✗` : label;
    return shape(
      'g',
      {class: [isMarked && 'marked', isGhost && 'ghost'].filter(Boolean).join(' ')},
      shape('title', {}, isGhost ? `${label} is what the finding names` : label),
      shape('rect', {x, y, width: box.width, height: box.height, rx: 6}),
      shape(
        'text',
        {x: x + box.width / 2, y: y + 17},
        shown.length > longestLabel ? `${shown.slice(0, longestLabel - 1)}…` : shown,
      ),
    );
  });
  const size = (axis: 'x' | 'y') => Math.max(...[...places.values()].map((place) => place[axis]));
  const drawing = shape(
    'svg',
    {width: size('x') + box.across, height: size('y') + box.down, role: 'img'},
    ...arrows,
    ...boxes,
  );
  const card = div('card graph', element('h3', {}, `States of ${graph.name || 'the machine'}`), drawing);
  // A large graph scrolls, and opens on its mark.
  requestAnimationFrame(() => {
    const mark = drawing.querySelector<SVGGraphicsElement>('.marked')?.getBBox();
    if (mark) card.scrollTo(mark.x - card.clientWidth / 2, mark.y - card.clientHeight / 2);
  });
  return card;
}
