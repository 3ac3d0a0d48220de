// Elements are built, never parsed, so a name from an asset stays text.

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const div = (className: string, ...children: Child[]) => element('div', {className}, ...children);
export const muted = (text: string) => element('span', {className: 'muted'}, text);

export function choice(label: string, names: string[], chosen: number, onChoice: (position: number) => void) {
  const select = element('select', {ariaLabel: label}, ...names.map((name) => element('option', {}, name)));
  select.selectedIndex = chosen;
  select.onchange = () => onChoice(select.selectedIndex);
  return Object.assign(element('label', {hidden: names.length < 2}, label, select), {select});
}

export function toggle(label: string, isOn: boolean, onToggle: (isOn: boolean) => void) {
  const button = element('button', {ariaPressed: String(isOn)}, label);
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed !== 'true');
    onToggle(button.ariaPressed === 'true');
  };
  return button;
}

/** One of the theme's. */
export const colour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const palette = () => [colour('accent'), colour('old'), colour('pass'), '#a371f7', '#1b9aaa', '#db61a2'];

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Three digits, or all those before the point. */
export const figure = (value: number) =>
  String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));

/** For a redraw that makes its menus anew: the one with the same label gets the focus back. */
export function keepingFocus(redraw: () => void) {
  const label = document.activeElement?.ariaLabel;
  redraw();
  if (label && document.activeElement === document.body)
    [...document.querySelectorAll('select')].find((each) => each.ariaLabel === label)?.focus();
}

export function showDialog(label: string, ...children: Child[]) {
  const close = element('button', {onclick: () => dialog.close()}, 'Close');
  const dialog = element('dialog', {ariaLabel: label, onclose: () => dialog.remove()}, close, ...children);
  document.body.append(dialog);
  dialog.showModal();
}

export const tableRow = (tag: 'th' | 'td', cells: Child[], className = '') =>
  element('tr', {className}, ...cells.map((cell) => element(tag, {}, cell)));
