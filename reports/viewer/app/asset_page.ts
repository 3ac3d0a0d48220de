import {type Asset, type Finding, frameOf, type Playback, type Report} from '../data';
import {div, element, muted} from '../dom';
import type {Host} from '../parts';
import {Timeline} from '../timeline';
import {showBundle} from './bundle_view';
import {captureButtons} from './capture';
import {showClips} from './clip_view';
import {findingLabel} from './finding_label';
import {gaugeOf} from './gauge';
import {showKeypoints} from './keypoint_view';
import {showLottie} from './lottie_view';
import {notePlace, type Place, readPlace} from '../place';
import {showRive} from './rive_view';
import {transportOf} from './transport';

interface Opened {
  report: Report;
  asset: Asset;
  playback?: Playback;
  finding?: Finding;
  place: Place;
  onDrop(): void;
}

function table(title: string, rows: Record<string, string | number>) {
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    element('dt', {}, name),
    element('dd', {}, String(value)),
  ]);
  return element(
    'details',
    {className: 'card', hidden: cells.length === 0},
    element('summary', {}, `${title} (${cells.length / 2})`),
    element('dl', {}, ...cells),
  );
}

function findingCard({rules}: Report, finding: Finding) {
  const {why, fix, severity} = rules[finding.rule];
  // A rule that passes may still give its figures in a note, and the advice for its failure does not apply then.
  const isFault = finding.severity !== 'note' || severity === 'note';
  return element(
    'div',
    {id: 'chosen', className: `card finding ${finding.severity}`},
    ...findingLabel(finding),
    finding.png !== undefined && element('img', {src: `data:image/png;base64,${finding.png}`, alt: finding.message}),
    isFault && element('p', {className: 'muted'}, `${why} ${fix}`),
  );
}

async function play(host: Host, playback: Playback, clip?: string) {
  if (playback.clips) showClips(host, playback.clips, playback.mesh, clip);
  else if (playback.keypoints) showKeypoints(host, playback.keypoints);
  else if (playback.lottie) await showLottie(host, playback.lottie, playback.oldLottie);
  else if (playback.bundle) await showBundle(host, playback.bundle, playback.rive);
  else if (playback.rive) await showRive(host, playback.oldRive ? [playback.oldRive, playback.rive] : [playback.rive]);
}

export async function showAsset(
  main: HTMLElement,
  {report, asset, playback, finding, place, onDrop}: Opened,
  signal: AbortSignal,
) {
  const timeline = new Timeline(signal);
  const host: Host = {
    controls: div('row'),
    stage: div('stage'),
    lanes: div(''),
    plots: div('plots'),
    evidence: div('', finding && gaugeOf(finding)),
    timeline,
    signal,
    findings: asset.findings,
    chosen: finding,
    dropFinding() {
      host.chosen = undefined;
      card?.remove();
      notePlace({finding: undefined, frame: undefined});
      onDrop();
    },
  };
  const card = finding && div('focus', findingCard(report, finding), host.evidence);
  const caption = () => {
    const {chosen} = host;
    const [first, last] = chosen?.frames ?? [-Infinity, Infinity];
    const isInView = chosen && first <= timeline.frame && timeline.frame <= last;
    const subject = [asset.path, chosen?.clip ?? readPlace().clip, `frame ${timeline.frame}`]
      .filter(Boolean)
      .join(', ');
    return isInView ? `${subject}  ·  ${chosen.rule}: ${chosen.message}` : subject;
  };
  delete main.dataset.ready;
  main.replaceChildren(
    div('row', element('h2', {}, asset.path), muted(asset.oldPath ? `against ${asset.oldPath}` : asset.kind)),
  );
  if (card) main.append(card);
  else if (place.finding)
    main.append(div('card muted', 'The finding of this link is not in the report. It may have been mended.'));
  if (playback)
    main.append(
      host.controls,
      host.stage,
      transportOf(host, main, captureButtons(host, asset.path, caption)),
      host.plots,
    );
  else
    main.append(
      div(
        'card muted',
        asset.isLeftOut
          ? `Its playback was left out of this page. “animaudit view ${asset.path} --out page.html” shows it.`
          : 'It holds nothing that can be played.',
      ),
    );
  main.append(table('Figures', asset.metrics), table('Skipped rules', report.skipLists[asset.skipped]));
  try {
    if (playback) await play(host, playback, finding?.clip ?? place.clip);
  } catch (error) {
    host.stage.replaceWith(div('card', `It cannot be played here: ${error instanceof Error ? error.message : error}`));
  }
  if (signal.aborted) return;
  const frame = Number(place.frame ?? (finding && frameOf(finding)));
  if (Number.isFinite(frame)) timeline.hold(frame);
  timeline.on('state', () => notePlace({frame: timeline.isPlaying ? undefined : String(timeline.frame)}));
  main.dataset.ready = asset.path;
}
