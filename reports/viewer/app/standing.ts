// How each asset stands in the verdict. The list, the overview and the asset's own page all go by this.
import type {Asset, Report} from '../data';

export type Standing = 'error' | 'worse' | 'warning' | 'unchecked' | 'pass';

export const standingWords: Record<Standing, string> = {
  error: 'with errors',
  worse: 'worse on a figure that failed',
  warning: 'with warnings only',
  unchecked: 'not checked, in whole or in part',
  pass: 'with no error or warning',
};

const failedOf = new WeakMap<Report, Set<string>>();

/** The figures for which the quality contract fails. */
export function failedFigures(report: Report) {
  const failed =
    failedOf.get(report) ??
    new Set(
      report.assets
        .flatMap(({findings}) => findings)
        .filter(({rule, severity}) => rule === 'quality.regression' && severity !== 'note')
        .map(({subject = ''}) => subject),
    );
  failedOf.set(report, failed);
  return failed;
}

export function standingOf(report: Report, {tally, figures = [], isUnchecked}: Asset): Standing {
  const gravest = tally.at(0)?.[0];
  if (gravest === 'error') return gravest;
  if (figures.some(([metric, , , , trend]) => trend > 0 && failedFigures(report).has(metric))) return 'worse';
  return gravest === 'warning' ? gravest : isUnchecked ? 'unchecked' : 'pass';
}

/** The one file or bundle that the report is about, if there is just one. */
export function soleSubject({assets}: Report) {
  const read = assets.length === 1 ? assets : assets.filter(({kind}) => kind);
  const bundles = read.filter(({kind}) => kind === 'gesture');
  if (bundles.length !== 1) return read.length === 1 ? read[0] : undefined;
  const [{path}] = bundles;
  return read.every((each) => each.path === path || path === '.' || each.path.startsWith(`${path}/`))
    ? bundles[0]
    : undefined;
}
