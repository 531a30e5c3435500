import {once} from 'node:events';
import {createServer} from 'node:http';
import type {AddressInfo} from 'node:net';
import {checkJob} from '../../intake/read-job.js';
import {defaultEngines, type EngineId, engineIds} from '../../model/engines.js';
import {isTest, type Report} from '../../model/report/report.js';
import {counted} from '../../model/wording.js';
import {whatIsMissing} from '../../run/needs.js';
import {runUnstored} from '../../worker/unstored.js';
import type {CommandContext} from '../command-context.js';
import type {Diagnosis} from './host.js';

/** Every engine finds something here: no language, text alternative, label, link text or contrast. */
const faultyPage = `<!doctype html>
<html><head><meta charset="utf-8"><title>Known faults</title></head>
<body>
<h1></h1>
<img src="data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'/%3E" width="80" height="80">
<input type="text" id="twice"><a href="/" id="twice"></a><button></button>
<p style="color: #ddd; font-size: 8px">Text that is too pale and too small to read.</p>
</body></html>`;

export async function* checkEngines(context: CommandContext): AsyncGenerator<Diagnosis> {
  const server = createServer((_, response) => {
    response.writeHead(200, {'content-type': 'text/html; charset=utf-8'}).end(faultyPage);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    for (const engine of engineIds) yield await checkEngine(engine, url, context);
  } finally {
    server.close().closeAllConnections();
  }
}

async function checkEngine(
  engine: EngineId,
  url: string,
  {runner, signal}: CommandContext,
): Promise<Diagnosis> {
  const reading = await checkJob({url, acts: [{type: 'test', which: engine}]}, 'doctor');
  const missing = reading.job
    ? await whatIsMissing(reading.job, runner.settings)
    : reading.problems.map(({message}) => message);
  if (!reading.job || missing.length > 0) {
    const state = defaultEngines.includes(engine) ? 'fault' : 'optional';
    return {state, subject: engine, details: missing};
  }
  if (engine === 'wave') {
    const reason = 'It has a key. A trial would cost credits, and needs a public page.';
    return {state: 'untried', subject: engine, details: [reason]};
  }
  return judge(engine, await runUnstored(runner, {job: reading.job, warnings: []}, {signal}));
}

function judge(subject: EngineId, {acts, jobData, run}: Report): Diagnosis {
  const found = acts.find(isTest)?.result?.standardResult?.instances?.length ?? 0;
  const problem = jobData.preventions[subject] || jobData.abortMessage;
  if (problem || found === 0) {
    const fix = 'It found nothing on a page with known faults. Install it again.';
    return {state: 'fault', subject, details: [problem || fix]};
  }
  const version = run.versions.engines[subject];
  const result = `Found ${counted(found, 'fault')} on the trial page`;
  return {
    state: 'ok',
    subject,
    details: [version ? `${result} (version ${version}).` : `${result}.`],
  };
}
