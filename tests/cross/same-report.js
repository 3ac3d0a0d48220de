// Fails unless two JSON reports say the same. A figure may differ in its last digits, since each system has its own sine.
import {readFileSync} from 'node:fs';

const relativeSlack = 1e-4;
const absoluteSlack = 1e-6;

function* differences(one, other, place) {
  if (typeof one === 'number' && typeof other === 'number') {
    if (Math.abs(one - other) > absoluteSlack + relativeSlack * Math.abs(one)) yield `${place}: ${one} and ${other}`;
  } else if (one && other && typeof one === 'object' && typeof other === 'object') {
    for (const key of new Set([...Object.keys(one), ...Object.keys(other)]))
      yield* differences(one[key], other[key], `${place}/${one[key]?.path ?? key}`);
  } else if (one !== other) {
    yield `${place}: ${JSON.stringify(one)} and ${JSON.stringify(other)}`;
  }
}

const [one, other] = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file, 'utf8')));
for (const difference of differences(one, other, '')) {
  console.error(difference);
  process.exitCode = 1;
}
