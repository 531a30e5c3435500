// Testaro's command lines, with its exit codes: 1 for a wrong line or a watch that fails, else 0.
import {join} from 'node:path';
import {dirWatch} from '../../library/dir-watch.js';
import {netWatch} from '../../library/net-watch.js';
import {Fault, isFault} from '../../model/errors.js';
import {newWorkerName} from '../../sources/identity.js';
import {PrefixSource} from '../../sources/prefix-source.js';
import {defaultLeaseSeconds} from '../../worker/capacity.js';
import {hostFaultOf} from '../../worker/host-fault.js';
import type {Notice} from '../../worker/notices.js';
import {work} from '../../worker/work.js';
import {withRunner} from '../command-context.js';
import {displayFor} from '../display.js';
import {callUsage} from '../flags.js';
import {settingsFor} from '../settings.js';
import {stopSignal} from '../stop.js';
import {complain, shortPath} from '../terminal.js';

export async function execute({words = []}: {words?: string[] | undefined}): Promise<number> {
  try {
    return await call(words);
  } catch (error) {
    const fault = isFault(error) ? error : hostFaultOf(error);
    if (!fault) throw error;
    complain(fault.message, 'error');
    return 1;
  }
}

async function call([name, ...args]: string[]): Promise<number> {
  if (name === 'run' && args.length <= 1) return runFirst(args[0] ?? '');
  const [forever, , tolerant] = args.map(arg => arg === 'true');
  const seconds = Number(args[1]);
  if (name === 'dirWatch' && args.length === 2 && seconds >= 0) {
    await dirWatch(forever, seconds, {signal: stopSignal()});
    return 0;
  }
  if (name === 'netWatch' && args.length <= 3 && seconds >= 0)
    return (await netWatch(forever, seconds, tolerant, {signal: stopSignal()})) ? 0 : 1;
  throw new Fault('usage', `Write one of these:\n${callUsage}`);
}

function runFirst(prefix: string): Promise<number> {
  const settings = settingsFor({});
  const {jobsDir, reportsDir} = settings;
  const display = displayFor(settings);
  return withRunner(settings, async context => {
    const worker = newWorkerName();
    const source = new PrefixSource({jobsDir, worker, leaseMs: defaultLeaseSeconds * 1000, prefix});
    let exitCode = 0;
    const onNotice = (notice: Notice): void => {
      if (notice.kind === 'host-fault') exitCode = 1;
      display.onNotice(notice);
    };
    const options = {concurrency: () => 1, patient: false, watching: true};
    await work({
      ...context,
      ...options,
      source,
      worker,
      onNotice,
      home: {reportsDir, workingDir: undefined},
    });
    const named = prefix && ` whose name starts with "${prefix}"`;
    if (!source.hasClaimed) display.tell(`${shortPath(join(jobsDir, 'todo'))} has no job${named}.`);
    return exitCode;
  });
}
