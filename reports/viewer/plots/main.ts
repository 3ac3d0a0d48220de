import './language';

import uPlot from 'uplot';
import style from 'uplot/dist/uPlot.min.css';

import {colour, div, element, figure} from '../dom';
import {type Chart, parts} from '../parts';

document.head.append(element('style', {}, style));

const height = 120;

function key<Key extends HTMLElement>(made: Key, tone: string, dash: string) {
  made.className = 'key';
  made.style.setProperty('--tone', tone);
  made.style.setProperty('--dash', dash);
  return made;
}

function drawLevels(plot: uPlot, {levels, moments = [], finding}: Chart) {
  const {ctx, bbox} = plot;
  const line = (value: number, left: number, right: number, tone: string) => {
    const y = plot.valToPos(value, 'y', true);
    ctx.strokeStyle = tone;
    ctx.beginPath();
    ctx.moveTo(left, y);
    ctx.lineTo(right, y);
    ctx.stroke();
  };
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = devicePixelRatio;
  if (finding?.frames) {
    const [left, right] = [finding.frames[0] - 0.5, finding.frames[1] + 0.5].map((x) => plot.valToPos(x, 'x', true));
    ctx.fillStyle = `${colour('error')}1f`;
    ctx.fillRect(left, bbox.top, Math.max(right - left, 2), bbox.height);
  }
  ctx.setLineDash([6, 4]);
  for (const level of levels)
    for (const value of level.values) line(value, bbox.left, bbox.left + bbox.width, level.colour);
  for (const {frame, colour: tone} of moments) {
    ctx.strokeStyle = tone;
    ctx.strokeRect(plot.valToPos(frame, 'x', true), bbox.top, 0, bbox.height);
  }
  ctx.restore();
}

/** A value that was not measured is a gap in its line, and a time that only another curve has is not. */
function tableOf({curves}: Chart): uPlot.AlignedData {
  return uPlot.join(
    curves.map(({x, y}) => [Array.from(x), Array.from(y, (value) => (Number.isFinite(value) ? value : null))]),
  );
}

function lonePoints(values: ArrayLike<number | null | undefined>) {
  return Array.from(values, (_, at) => at).filter(
    (at) => typeof values[at] === 'number' && values[at - 1] === null && (values[at + 1] ?? null) === null,
  );
}

/** Fits the data, with the levels that are needed or lie near it. */
function rangeOf({levels}: Chart, low: number, high: number): uPlot.Range.MinMax {
  const reach = (high - low) / 2;
  const shown = levels.flatMap(({values, isNeeded}) =>
    values.filter((value) => isNeeded || (value >= low - reach && value <= high + reach)),
  );
  const [least, most] = [Math.min(low, ...shown), Math.max(high, ...shown)];
  // A curve that differs only by rounding would ask for more ticks than can be counted.
  const margin = Math.max((most - least) / 10, Math.abs(most) / 200, 1e-3);
  return [least - margin, most + margin];
}

/** Between its points, a curve is read as it is drawn. */
function valueAt({x, y}: Chart['curves'][number], frame: number) {
  let after = 0;
  while (after < x.length && x[after] < frame) ++after;
  if (x[after] === frame) return y[after];
  return y[after - 1] + ((y[after] - y[after - 1]) * (frame - x[after - 1])) / (x[after] - x[after - 1]);
}

parts.plot = ({plots, evidence, timeline, signal}, chart) => {
  const surface = element('div', {title: 'Drag to zoom, and double-click to see it all'});
  const readouts = chart.curves.map(() => element('output'));
  const when = element('span', {className: 'muted'});
  const keys = chart.curves.map((curve, position) => {
    const button = element('button', {ariaPressed: 'true', title: 'Show or hide'}, curve.name, readouts[position]);
    button.onclick = () => {
      button.ariaPressed = String(button.ariaPressed !== 'true');
      plot.setSeries(position + 1, {show: button.ariaPressed === 'true'});
    };
    return key(button, curve.colour, 'solid');
  });
  const moments = (chart.moments ?? []).map(({frame, ...moment}) => ({...moment, values: [frame]}));
  const levels = [...chart.levels, ...moments].map(({name, values, colour: tone}) =>
    key(element('span', {}, `${name} ${values.map(figure).join(', ')}`), tone, 'dashed'),
  );
  const card = div(
    'card plot',
    div('row', element('h3', {className: 'grow'}, chart.title), when),
    surface,
    div('row keys', ...keys, ...levels),
  );
  if (chart.finding) evidence.replaceChildren(card);
  else plots.append(card);

  const playhead = div('playhead');
  const showValues = (plot: uPlot) => {
    const pointer = plot.cursor.left ?? -1;
    const frame = pointer >= 0 ? Math.round(plot.posToVal(pointer, 'x')) : timeline.frame;
    when.textContent = `at frame ${frame}`;
    chart.curves.forEach((curve, position) => {
      const value = valueAt(curve, frame);
      readouts[position].value = Number.isFinite(value) ? figure(value) : '–';
    });
    const left = plot.valToPos(timeline.frame, 'x');
    playhead.style.left = `${left}px`;
    playhead.hidden = left < 0 || left > plot.over.clientWidth + 1;
  };
  const whole: uPlot.Range.MinMax = [timeline.first, Math.max(timeline.last, timeline.first + 1)];
  let zoomed: uPlot.Range.MinMax | undefined;
  const zoom = (plot: uPlot, range?: uPlot.Range.MinMax) => {
    zoomed = range;
    const [min, max] = (range ?? whole) as [number, number];
    plot.setScale('x', {min, max});
  };
  const axis = {
    stroke: colour('muted'),
    grid: {stroke: colour('line'), width: 1},
    ticks: {show: false},
    font: '11px system-ui',
  };
  const plot = new uPlot(
    {
      width: surface.clientWidth,
      height,
      padding: [8, 12, 0, 0],
      legend: {show: false},
      cursor: {y: false, points: {show: false}, drag: {x: true, setScale: false, dist: 6}},
      scales: {
        x: {time: false, range: () => zoomed ?? whole},
        y: {range: (_, low, high) => rangeOf(chart, low ?? 0, high ?? 0)},
      },
      axes: [
        {...axis, size: 22},
        {
          ...axis,
          size: chart.finding ? 56 : 84,
          space: 22,
          values: (_, ticks) => ticks.map((tick) => String(Number(tick.toPrecision(5)))),
        },
      ],
      series: [
        {},
        ...chart.curves.map((curve) => ({
          stroke: curve.colour,
          width: curve.width ?? 1.5,
          // A value with a gap on each side has no line to show it.
          points: {
            show: true,
            size: 5,
            fill: curve.colour,
            filter: (drawn: uPlot, series: number) => (curve.hasPoints ? null : lonePoints(drawn.data[series])),
          },
        })),
      ],
      hooks: {
        draw: [
          (drawn) => drawLevels(drawn, chart),
          showValues,
          (drawn) =>
            (card.dataset.range = [drawn.scales.x.min, drawn.scales.x.max, drawn.scales.y.min, drawn.scales.y.max].join(
              ' ',
            )),
        ],
        setCursor: [showValues],
        setSelect: [
          (drawn) => {
            const {left, width} = drawn.select;
            drawn.setSelect({left: 0, top: 0, width: 0, height: 0}, false);
            if (width > 0)
              zoom(drawn, [Math.floor(drawn.posToVal(left, 'x')), Math.ceil(drawn.posToVal(left + width, 'x'))]);
          },
        ],
      },
    },
    tableOf(chart),
    surface,
  );
  plot.over.append(playhead);
  plot.over.onclick = (event) => timeline.hold(plot.posToVal(event.offsetX, 'x'));
  plot.over.ondblclick = () => zoom(plot);
  timeline.on('frame', () => showValues(plot), signal);
  const observer = new ResizeObserver(() => plot.setSize({width: surface.clientWidth, height}));
  observer.observe(surface);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    plot.destroy();
    card.remove();
  });
};
