// The keys, and the words that the page uses and a reader may not know.
import {element, showDialog} from '../dom';
import {isTyping} from './keys';

const keys = {
  Space: 'play or pause',
  '← →': 'step a frame, or ten with Shift',
  'Home, End': 'the first or the last frame',
  'j, k': 'the next or the previous finding',
  '/': 'search; Enter opens the first match',
  m: 'go to the main pane',
  l: 'go to the list',
  '?': 'show this',
};

const terms: [term: string, pattern: RegExp, meaning: string][] = [
  ['S', /[\d(] ?S\b/, "the skeleton's size: its longest path, as from a hand to a foot"],
  ['LBS', /LBS/, 'linear blend skinning: each vertex follows its bones by their weights, as in a game'],
  ['one-hot', /one-hot/, 'each vertex follows only the bone that weighs most'],
  ['blocks', /one-hotblocks/, 'a box for each bone, around the vertices that follow it most'],
];

const listOf = (rows: string[][]) =>
  element('dl', {}, ...rows.flatMap(([name, meaning]) => [element('dt', {}, name), element('dd', {}, meaning)]));

export function showHelp() {
  showDialog('Keys and terms', listOf(Object.entries(keys)), listOf(terms.map(([term, , meaning]) => [term, meaning])));
}

/** Explains the terms that `text` has. */
export function termsIn(text: string) {
  const used = terms.filter(([, pattern]) => pattern.test(text)).map(([term, , meaning]) => [term, meaning]);
  return element('div', {id: 'terms', className: 'card', hidden: used.length === 0}, listOf(used));
}

export function bindPageKeys() {
  const focus = (...selectors: string[]) =>
    selectors
      .map((each) => document.querySelector<HTMLElement>(each))
      .find(Boolean)
      ?.focus();
  const actions: Record<string, (() => void) | undefined> = {
    m: () => focus('main'),
    l: () => focus('nav [aria-current="true"]', 'nav a'),
    '?': () => document.querySelector('dialog') ?? showHelp(),
  };
  addEventListener('keydown', (event) => isTyping(event) || actions[event.key]?.());
}
