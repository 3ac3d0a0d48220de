import type {Playback, Report} from '../data';
import {notePlace, readPlace} from '../place';
import {AssetList} from './asset_list';
import {showAsset} from './asset_page';
import {bindPageKeys} from './help';
import {showOverview} from './overview';
import {soleSubject} from './standing';
import {showVerdict} from './verdict';

function byId(id: string) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

const report: Report = JSON.parse(byId('report').textContent ?? '');
const subject = soleSubject(report);
let playbacks: string[] | undefined;
let page = new AbortController();

function open() {
  const main = byId('asset');
  if (readPlace().asset === undefined && location.hash !== '#overview' && subject) notePlace({asset: subject.path});
  const place = readPlace();
  const asset = report.assets.find(({path}) => path === place.asset);
  const finding = asset?.findings.find(({fingerprint}) => fingerprint === place.finding);
  page.abort();
  page = new AbortController();
  main.scrollTop = 0;
  list.highlight(asset, finding);
  if (!asset) return showOverview(main, report, list, place.asset);
  // One line for each asset, so that only the one in view is parsed.
  playbacks ??= byId('playbacks').textContent?.split('\n') ?? [];
  // A finding in code is shown with the asset that the code speaks of.
  const heldTo = (finding ?? (asset.kind ? undefined : asset.findings.at(0)))?.held_to;
  const played = report.assets.find(({path}) => heldTo?.includes(path)) ?? asset;
  const playback: Playback | undefined =
    played.playback === undefined ? undefined : JSON.parse(playbacks[played.playback]);
  void showAsset(
    main,
    {report, asset, played, playback, finding, place, onDrop: () => list.highlight(asset)},
    page.signal,
  );
}

/** The history keeps the reader's choice over a reload, even where a page from disk has no storage. */
function setTheme(isDark: boolean) {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  history.replaceState({isDark}, '');
}

const isDark = () => document.documentElement.dataset.theme === 'dark';

setTheme(history.state?.isDark ?? matchMedia('(prefers-color-scheme: dark)').matches);
showVerdict(byId('verdict'), report, () => {
  setTheme(!isDark());
  open();
});
const list = new AssetList(byId('assets'), report);
addEventListener('hashchange', () => setTheme(isDark()));
addEventListener('hashchange', open);
bindPageKeys();
open();
