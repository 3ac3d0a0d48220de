import type {Finding} from '../data';
import {div, element} from '../dom';

/** The number in the text that is `value` rounded, as the text spells it. */
function spellingOf(value: number, text: string) {
  return text.match(/\d+(\.\d+)?/g)?.find((spelt) => {
    const lastPlace = 10 ** -(spelt.split('.')[1]?.length ?? 0);
    const off = Math.abs(Number(spelt) - Math.abs(value));
    return off <= 0.51 * lastPlace && (off <= 0.05 * Math.abs(value) || lastPlace < 1);
  });
}

/**
 * The plot of a finding that has one figure and no series: a bar for it, and one for its limit. Some rules rank their
 * findings by a figure that the message does not give, such as a difference. Bars of that would contradict the text.
 */
export function gaugeOf({measured, limit, message, unit = ''}: Finding) {
  if (typeof measured !== 'number' || typeof limit !== 'number') return undefined;
  const spellings = [measured, limit].map((value) => spellingOf(value, message));
  if (spellings.includes(undefined)) return undefined;
  const longest = Math.max(Math.abs(measured), Math.abs(limit)) || 1;
  const bar = (name: string, value: number, spelt?: string) => {
    const made = element('i', {className: name});
    made.style.width = `${(100 * Math.abs(value)) / longest}%`;
    return [
      element('span', {className: 'muted'}, name),
      div('', made),
      element('span', {}, `${value < 0 ? '-' : ''}${spelt} ${unit}`),
    ];
  };
  return div('card gauge', ...bar('measured', measured, spellings[0]), ...bar('limit', limit, spellings[1]));
}
