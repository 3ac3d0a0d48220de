import type {Finding} from '../data';
import {div, element, figure} from '../dom';

/** The plot of a finding that has one figure and no series: a bar for it, and one for its limit. */
export function gaugeOf({measured, limit, unit = ''}: Finding) {
  if (typeof measured !== 'number' || typeof limit !== 'number') return undefined;
  const longest = Math.max(Math.abs(measured), Math.abs(limit)) || 1;
  const bar = (name: string, value: number) => {
    const made = element('i', {className: name});
    made.style.width = `${(100 * Math.abs(value)) / longest}%`;
    return [
      element('span', {className: 'muted'}, name),
      div('', made),
      element('span', {}, `${figure(value)} ${unit}`),
    ];
  };
  return div('card gauge', ...bar('measured', measured), ...bar('limit', limit));
}
