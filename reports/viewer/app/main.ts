import type {Playback, Report} from '../data';
import {AssetList} from './asset_list';
import {showAsset} from './asset_page';
import {readPlace} from './place';
import {showVerdict} from './verdict';

function byId(id: string) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

const report: Report = JSON.parse(byId('report').textContent ?? '');
let playbacks: string[] | undefined;
let page = new AbortController();

function open() {
  const place = readPlace();
  const asset =
    report.assets.find(({path}) => path === place.asset) ??
    report.assets.find((each) => each.playback !== undefined) ??
    report.assets.at(0);
  if (!asset) return;
  const finding = asset.findings.find(({fingerprint}) => fingerprint === place.finding);
  page.abort();
  page = new AbortController();
  // One line for each asset, so that only the one in view is parsed.
  playbacks ??= byId('playbacks').textContent?.split('\n') ?? [];
  const playback: Playback | undefined =
    asset.playback === undefined ? undefined : JSON.parse(playbacks[asset.playback]);
  list.highlight(asset, finding);
  void showAsset(byId('asset'), {report, asset, playback, finding, place}, page.signal);
}

function setTheme(isDark: boolean) {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
}

setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
showVerdict(byId('verdict'), report, () => {
  setTheme(document.documentElement.dataset.theme !== 'dark');
  open();
});
const list = new AssetList(byId('assets'), report);
addEventListener('hashchange', open);
open();
