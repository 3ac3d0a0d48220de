import {type Asset, type Finding, frameOf, type Playback, type Report} from '../data';
import {div, element} from '../dom';
import type {Host} from '../parts';
import {Timeline} from '../timeline';
import {codeOf, findingCard, findingsOf, headingOf, namesOf, repairsOf, tableOf, whyNotPlayed} from './asset_cards';
import {backdropMenu} from './backdrop';
import {showBundle} from './bundle_view';
import {captureButtons} from './capture';
import {showClips} from './clip_view';
import {gaugeOf} from './gauge';
import {termsIn} from './help';
import {showKeypoints} from './keypoint_view';
import {showLottie} from './lottie_view';
import {linkTo, notePlace, type Place, readPlace} from '../place';
import {figurePairs} from './quality';
import {showRive} from './rive_view';
import {drawStateGraph} from './state_graph';
import {transportOf} from './transport';

interface Opened {
  report: Report;
  asset: Asset;
  /** The asset itself or, for code, the one that the code speaks of. */
  played: Asset;
  playback?: Playback;
  finding?: Finding;
  place: Place;
  onDrop(): void;
}

async function play(host: Host, playback: Playback, clip?: string) {
  if (playback.clips) showClips(host, playback.clips, playback.mesh, clip);
  else if (playback.keypoints) showKeypoints(host, playback.keypoints);
  else if (playback.lottie) await showLottie(host, playback.lottie, playback.oldLottie);
  else if (playback.bundle) await showBundle(host, playback.bundle, playback.rive);
  else if (playback.rive) await showRive(host, playback.oldRive ? [playback.oldRive, playback.rive] : [playback.rive]);
}

function openingFrame(finding: Finding, {first, fps}: Timeline) {
  const frame = frameOf(finding);
  return frame === undefined || finding.fps === undefined ? frame : first + (frame * fps) / finding.fps;
}

export async function showAsset(
  main: HTMLElement,
  {report, asset, played, playback, finding, place, onDrop}: Opened,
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
    findings: played.findings,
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
    const subject = [played.path, chosen?.clip ?? readPlace().clip, `frame ${timeline.frame}`]
      .filter(Boolean)
      .join(', ');
    return isInView ? `${subject}  ·  ${chosen.rule}: ${chosen.message}` : subject;
  };
  const canPlay = Boolean(
    playback && (playback.clips ?? playback.keypoints ?? playback.lottie ?? playback.bundle ?? playback.rive),
  );
  const isDrawing = Boolean(playback?.lottie ?? playback?.rive);
  const findings = findingsOf(report, asset);
  const names = namesOf(played, playback?.names ?? [], played !== asset, finding);
  const sections = [
    headingOf(report, asset),
    card ??
      (place.finding && div('card muted', 'The finding of this link is not in the report. It may have been mended.')),
    repairsOf(asset),
    !card && findings,
    played !== asset &&
      div('row', 'The code is checked against ', element('a', {href: linkTo({asset: played.path})}, played.path)),
    played !== asset && names,
    ...(playback?.graphs ?? []).map((graph) => drawStateGraph(graph, playback?.graphs ?? [], finding)),
    ...(canPlay
      ? [
          host.controls,
          host.stage,
          transportOf(host, main, [
            ...(isDrawing ? [backdropMenu(host.stage)] : []),
            ...captureButtons(host, played.path, caption),
          ]),
          host.plots,
        ]
      : [!playback && whyNotPlayed(played)]),
    figurePairs(report, asset),
    card && findings,
    codeOf(asset),
    played === asset && names,
    tableOf('Figures', asset.metrics),
    tableOf('Skipped rules', report.skipLists[asset.skipped]),
  ];
  delete main.dataset.ready;
  main.replaceChildren(...sections.filter((section) => section instanceof HTMLElement));
  const suggested = playback?.clips?.find(({name}) => finding?.held_to && finding.message.includes(`'${name}'`))?.name;
  try {
    if (playback) await play(host, playback, finding?.clip ?? place.clip ?? suggested);
  } catch (error) {
    host.stage.replaceWith(div('card', `It cannot be played here: ${error instanceof Error ? error.message : error}`));
  }
  if (signal.aborted) return;
  host.plots.after(termsIn(main.textContent ?? ''));
  const frame = Number(place.frame ?? (finding && openingFrame(finding, timeline)));
  if (Number.isFinite(frame)) timeline.hold(frame);
  timeline.on('state', () => notePlace({frame: timeline.isPlaying ? undefined : String(timeline.frame)}));
  main.dataset.ready = asset.path;
}
