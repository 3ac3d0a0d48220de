// How each asset stands in the verdict. The list, the overview and the asset's own page all go by this.
import type {Asset, Finding, Report} from '../data';

export type Standing = 'error' | 'misused' | 'worse' | 'warning' | 'unchecked' | 'pass';

export const standingWords: Record<Standing, string> = {
  error: 'with errors',
  misused: 'with errors in the code that uses them',
  worse: 'worse on a figure that failed',
  warning: 'with warnings only',
  unchecked: 'not checked, in whole or in part',
  pass: 'with no error or warning',
};

/** Works a set out from a report's findings once, since each of thousands of assets asks for it. */
function gathered(namesIn: (finding: Finding) => string[]) {
  const known = new WeakMap<Report, Set<string>>();
  return (report: Report) => {
    const names = known.get(report) ?? new Set(report.assets.flatMap(({findings}) => findings.flatMap(namesIn)));
    known.set(report, names);
    return names;
  };
}

/** The figures for which the quality contract fails. */
export const failedFigures = gathered(({rule, severity, subject = ''}) =>
  rule === 'quality.regression' && severity !== 'note' ? [subject] : [],
);

const misusedAssets = gathered(({severity, held_to: files = []}) => (severity === 'error' ? files : []));

export function standingOf(report: Report, {path, tally, figures = [], isUnchecked}: Asset): Standing {
  const gravest = tally.at(0)?.[0];
  if (gravest === 'error') return gravest;
  if (misusedAssets(report).has(path)) return 'misused';
  if (figures.some(([metric, , , , trend]) => trend > 0 && failedFigures(report).has(metric))) return 'worse';
  return gravest === 'warning' ? gravest : isUnchecked ? 'unchecked' : 'pass';
}

/** The one file or bundle that the report is about, if there is just one. */
export function soleSubject({assets}: Report) {
  // Errors elsewhere would be hidden behind a file that has none.
  const failing = assets.filter(({tally}) => tally.at(0)?.[0] === 'error');
  if (assets.length > 1 && failing.length > 0 && failing.every(({kind}) => !kind)) return undefined;
  const read = assets.length === 1 ? assets : assets.filter(({kind}) => kind);
  const bundles = read.filter(({kind}) => kind === 'gesture');
  if (bundles.length !== 1) return read.length === 1 ? read[0] : undefined;
  const [{path}] = bundles;
  return read.every((each) => each.path === path || path === '.' || each.path.startsWith(`${path}/`))
    ? bundles[0]
    : undefined;
}
