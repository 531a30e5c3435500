import {job, type OutputFormat} from '../../model/job/job.js';
import {renderRun} from '../../store/render.js';
import {findRun} from '../../store/stored-runs.js';
import {exitCodes} from '../exit-codes.js';
import {refuse} from '../flag-kinds.js';
import type {ArgsOf, render} from '../flags.js';
import {settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

type Args = ArgsOf<typeof render> & {series: string};

const optional = job.shape.formats.unwrap().element.options;
/** These are written in any case, but people name them too. */
const alwaysWritten = ['html', 'agent', 'json'];

export async function execute({series, format = [], run, ...folders}: Args): Promise<number> {
  const {reportsDir} = settingsFor(folders);
  const formats = format.flatMap(toFormat);
  const folder = await findRun(reportsDir, series, run);
  for (const path of await renderRun(reportsDir, folder, formats)) say(shortPath(path));
  return exitCodes.passed;
}

function toFormat(typed: string): OutputFormat | [] {
  const name = typed.toLowerCase();
  if (alwaysWritten.includes(name)) return [];
  const known = [...optional, ...alwaysWritten].join(', ');
  return optional.find(format => format === name) ?? refuse('format', typed, `one of ${known}`);
}
