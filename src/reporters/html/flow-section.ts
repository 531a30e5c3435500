import type {Checkpoint, FlowDelta} from '../../model/report/checkpoints.js';
import {isTest, type Report, type ReportedTest} from '../../model/report/report.js';
import type {ReplayRecord} from '../../model/report/results.js';
import {type Content, html, type Markup} from '../../model/view/markup.js';
import {engineName} from '../../model/view/parts.js';
import {clip, counted, grouped} from '../../model/wording.js';
import {type DefectGroup, groupBy, needsFix} from '../defects.js';
import {type Change, changesIn, type StepChanges} from '../flow-changes.js';
import {localHref} from './links.js';
import {describeStep} from './setbacks.js';
import {listItems, type Status, section, statusBadge} from './widgets.js';

const mostCheckpoints = 250;

const fidelities: Record<ReplayRecord['fidelity'], Status> = {
  exact: {tone: 'good', label: 'Replay exact'},
  divergent: {tone: 'warn', label: 'Replay divergent'},
  unknown: {tone: 'off', label: 'Replay fidelity unknown'},
};

export function flowSection(report: Report, groups: DefectGroup[]): Content {
  const {checkpoints = [], flow} = report;
  if (checkpoints.length < 2) return undefined;
  const changesOf = changesIn(groups);
  const pictures = groupBy(report.pictures ?? [], ({checkpoint}) => checkpoint);
  const failures = groupBy(
    groups.filter(needsFix).flatMap(({findings}) => findings.flatMap(({sightings}) => sightings)),
    ({checkpoint}) => checkpoint,
  );
  const replays = report.acts.filter(isTest).filter(({data}) => data?.replay);
  const replaysAt = groupBy(replays, ({checkpoint}) => checkpoint);
  const card = (checkpoint: Checkpoint): Markup => {
    const {index, name} = checkpoint;
    const href = localHref(pictures.get(index)?.[0].path);
    const delta = flow?.deltas[index - 1];
    const isTested = Boolean(flow?.checkpoints[index]?.tools.length);
    return html`${href && html`<div class="shot"><img src="${href}" alt="" loading="lazy"></div>`}
      <h3><small>${index}</small> ${clip(name, 80)}</h3>
      <p class="muted">${cause(report, checkpoint)}</p>
      <p>${
        isTested
          ? html`<a href="#findings" data-place="${index}">${counted(failures.get(index)?.length ?? 0, 'failure')}<span class="unseen"> at ${clip(name, 80)}</span></a>`
          : statusBadge({tone: 'off', label: 'Not tested'})
      }</p>
      ${delta && stepChanges(delta, changesOf(delta))}${replayBadges(replaysAt.get(index) ?? [])}`;
  };
  return section(
    'flow',
    'Flow',
    `${counted(checkpoints.length, 'checkpoint')}, with what each step added and removed.`,
    html`<div class="strip" tabindex="0" role="group" aria-label="Checkpoints"
      ><ol>${listItems(checkpoints, mostCheckpoints, card)}</ol></div>${divergences(report, replays)}`,
  );
}

/** The last steps before a checkpoint, or the page that it opened. */
function cause({acts, checkpoints}: Report, {index, replay, url, title}: Checkpoint): string {
  const since = checkpoints?.[index - 1]?.actIndex ?? -1;
  const steps = replay
    .filter(position => position >= since)
    .flatMap(position => {
      const act = acts[position];
      return act && !isTest(act) ? describeStep(act) : [];
    });
  if (steps.length === 0) return clip(title || url, 100);
  return `After ${steps.length > 2 ? `${counted(steps.length - 2, 'step')}, ` : ''}${steps.slice(-2).join(', ')}`;
}

function stepChanges({tools, notObserved}: FlowDelta, changes: StepChanges): Markup {
  const lists = [
    changeList('added', 'Added', changes.added),
    changeList('removed', 'Removed', changes.removed),
    changeList('muted', 'Not tested again', changes.notRetested),
  ];
  const isSame = tools.length > 0 && !lists.some(Boolean);
  return html`${lists}${isSame && html`<p class="muted">Nothing added or removed.</p>`}${
    notObserved.length > 0 &&
    html`<p class="muted">Not compared: ${notObserved.map(engineName).join(', ')}</p>`
  }`;
}

function changeList(kind: string, label: string, changes: Change[]): Content {
  const sum = (list: Change[]): number => list.reduce((total, {count}) => total + count, 0);
  const failures = changes.filter(({group}) => needsFix(group));
  const others = sum(changes) - sum(failures);
  const line = ({group, count}: Change): string =>
    `${clip(group.title, 100)}${count > 1 ? ` ×${grouped(count)}` : ''}`;
  return (
    changes.length > 0 &&
    html`<div class="change ${failures.length > 0 && kind}"><p>${
      failures.length > 0
        ? html`<strong>${label} ${grouped(sum(failures))}</strong>${others > 0 && html` <span class="muted">and ${grouped(others)} not counted</span>`}`
        : html`<span class="muted">${label} ${grouped(others)} not counted</span>`
    }</p>${failures.length > 0 && html`<ul>${listItems(failures, 5, line)}</ul>`}</div>`
  );
}

function replayBadges(replays: ReportedTest[]): Content {
  const byFidelity = groupBy(replays, ({data}) => data?.replay?.fidelity ?? 'unknown');
  return [...byFidelity].map(([fidelity, acts]) => {
    const engines = [...new Set(acts.map(({which}) => engineName(which)))];
    return html`<p class="replay">${statusBadge(fidelities[fidelity])} <span class="muted">${engines.join(', ')}</span></p>`;
  });
}

function divergences({checkpoints}: Report, replays: ReportedTest[]): Content {
  const found = replays.flatMap(({which, data}) => {
    const {divergence, checkpoint = 0} = data?.replay ?? {};
    return divergence ? [{...divergence, which, name: checkpoints?.[checkpoint]?.name ?? ''}] : [];
  });
  return (
    found.length > 0 &&
    html`<details class="panel padded more"><summary>Where ${counted(found.length, 'replay')} diverged</summary>
      <ul class="rows">${listItems(
        found,
        50,
        ({
          which,
          name,
          pathIDs,
          expected,
          actual,
        }) => html`<h3>${engineName(which)} at ${clip(name, 80)}</h3>
          <dl class="fields">${Object.entries({
            Where: pathIDs.join('\n'),
            Live: expected,
            Replayed: actual,
          }).map(
            ([label, text]) => html`<dt>${label}</dt><dd><code>${clip(text, 500)}</code></dd>`,
          )}</dl>`,
      )}</ul></details>`
  );
}
