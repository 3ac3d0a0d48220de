import type {Finding} from '../data';
import {element} from '../dom';

export function findingLabel({severity, rule, clip, frames, line, message}: Finding, path?: string): (Node | string)[] {
  const when = frames && (frames[0] === frames[1] ? `frame ${frames[0]}` : `frames ${frames[0]}–${frames[1]}`);
  const place = [rule, path, clip, when ?? (line && `line ${line}`)].filter(Boolean).join(' · ');
  return [element('small', {}, element('b', {}, severity), ` ${place}`), message];
}
