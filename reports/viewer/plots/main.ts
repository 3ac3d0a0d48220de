import uPlot from 'uplot';
import style from 'uplot/dist/uPlot.min.css';

import {colour, div, element} from '../dom';
import {type Chart, parts} from '../parts';

document.head.append(element('style', {}, style));

function key(name: string, tone: string, dash: string) {
  const made = element('span', {className: 'key'}, name);
  made.style.setProperty('--tone', tone);
  made.style.setProperty('--dash', dash);
  return made;
}

function drawLevels(plot: uPlot, {levels, band}: Chart) {
  const {ctx, bbox} = plot;
  ctx.save();
  if (band) {
    const [left, right] = [band[0] - 0.5, band[1] + 0.5].map((x) =>
      Math.min(Math.max(plot.valToPos(x, 'x', true), bbox.left), bbox.left + bbox.width),
    );
    ctx.fillStyle = `${colour('error')}1f`;
    ctx.fillRect(left, bbox.top, Math.max(right - left, 2), bbox.height);
  }
  ctx.setLineDash([6, 4]);
  ctx.lineWidth = devicePixelRatio;
  for (const level of levels) {
    ctx.strokeStyle = level.colour;
    ctx.beginPath();
    for (const y of level.values.map((value) => plot.valToPos(value, 'y', true))) {
      ctx.moveTo(bbox.left, y);
      ctx.lineTo(bbox.left + bbox.width, y);
    }
    ctx.stroke();
  }
  ctx.restore();
}

/** A value that was not measured is a gap in its line, and a time that only another curve has is not. */
function tableOf({curves}: Chart): uPlot.AlignedData {
  return uPlot.join(
    curves.map(({x, y}) => [Array.from(x), Array.from(y, (value) => (Number.isFinite(value) ? value : null))]),
  );
}

parts.plot = ({plots, timeline, signal}, chart) => {
  const surface = div('');
  plots.append(
    div(
      'card plot',
      div(
        'row',
        element('h3', {className: 'grow'}, chart.title),
        ...(chart.curves.length > 1 ? chart.curves : []).map((curve) => key(curve.name, curve.colour, 'solid')),
        ...chart.levels.map((level) => key(level.name, level.colour, 'dashed')),
      ),
      surface,
    ),
  );
  const levels = chart.levels.flatMap((level) => level.values);
  const axis = {
    stroke: colour('muted'),
    grid: {stroke: colour('line'), width: 1},
    ticks: {show: false},
    font: '11px system-ui',
  };
  const plot = new uPlot(
    {
      width: surface.clientWidth,
      height: 120,
      padding: [8, 12, 0, 0],
      legend: {show: false},
      cursor: {show: false},
      scales: {
        x: {time: false, range: [timeline.first, Math.max(timeline.last, timeline.first + 1)]},
        y: {
          range: (_, low, high) =>
            uPlot.rangeNum(Math.min(low ?? 0, ...levels), Math.max(high ?? 0, ...levels), 0.1, true),
        },
      },
      axes: [
        {...axis, size: 22},
        {...axis, size: 84, space: 22},
      ],
      series: [
        {},
        ...chart.curves.map((curve) => ({
          stroke: curve.colour,
          width: curve.width ?? 1.5,
          points: {show: curve.hasPoints === true, size: 5, fill: curve.colour},
        })),
      ],
      hooks: {draw: [(drawn) => drawLevels(drawn, chart)]},
    },
    tableOf(chart),
    surface,
  );
  plot.over.append(div('playhead'));
  plot.over.onclick = (event) => timeline.hold(plot.posToVal(event.offsetX, 'x'));
  const observer = new ResizeObserver(() => plot.setSize({width: surface.clientWidth, height: 120}));
  observer.observe(surface);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    plot.destroy();
  });
};
