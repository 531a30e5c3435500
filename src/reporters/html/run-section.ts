import {isTest, type Report} from '../../model/report/report.js';
import {type Content, html, type Markup} from '../../model/view/markup.js';
import {engineName} from '../../model/view/parts.js';
import {clip, grouped} from '../../model/wording.js';
import {groupBy} from '../defects.js';
import {dateTime, duration, section, table} from './widgets.js';

/** What ran, where and for how long. */
export function runSection(report: Report): Markup {
  const {run, jobData, device, quality} = report;
  const [vitals] = quality.vitals.evidence;
  const code = (text: string | undefined): Content => text && html`<code>${clip(text, 300)}</code>`;
  const facts: Record<string, Content> = {
    Job: clip(report.id, 200),
    Run: clip(run.id, 200),
    Started: dateTime(run.startedAt),
    Browser: run.versions.browser,
    Device: clip(device.id, 100),
    Isolation: jobData.isolation,
    Worker: clip(run.worker, 200),
    Version: `dropkerb ${run.versions.dropkerb}`,
    'Largest paint': code(vitals?.lcpElement),
    'Largest shift': code(vitals?.largestShiftElement),
    Files:
      run.folder &&
      html`<span class="facts"><a href="report.json">report.json</a><a href="agent.json">agent.json</a><a href="calls.ndjson">calls.ndjson</a></span>`,
  };
  return section(
    'run',
    'About this run',
    undefined,
    html`<div class="panel padded halves"><dl class="fields">${Object.entries(facts).map(
      ([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`,
    )}</dl>${engineTable(report)}</div>`,
  );
}

function engineTable({acts, run}: Report): Content {
  const rows = [...groupBy(acts.filter(isTest), ({which}) => which)].map(
    ([engine, tests]): [Content, ...Content[]] => {
      const done = tests.filter(({endTime, data}) => endTime && !data?.prevented && !data?.skipped);
      const ms = tests.reduce(
        (sum, {startTime = 0, endTime = startTime}) => sum + endTime - startTime,
        0,
      );
      return [
        engineName(engine),
        run.versions.engines[engine],
        `${grouped(done.length)} of ${grouped(tests.length)}`,
        duration(ms),
      ];
    },
  );
  return (
    rows.length > 0 && html`<div>${table(['Engine', 'Version', 'Tests done', 'Time'], rows)}</div>`
  );
}
