import {job, type OutputFormat} from '../../model/job/job.js';
import {renderRun} from '../../store/render.js';
import {findRun} from '../../store/stored-runs.js';
import {exitCodes} from '../exit-codes.js';
import {refuse} from '../flags.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

interface Args extends FolderFlags {
  series: string;
  format: string[] | undefined;
  run: string | undefined;
}

const optional = job.shape.formats.unwrap().element.options;
/** These are written in any case, but people name them too. */
const standing = ['html', 'agent', 'json'];

export async function execute({series, format = [], run, ...folders}: Args): Promise<number> {
  const {reportsDir} = settingsFor(folders);
  const formats = format.flatMap(toFormat);
  const folder = await findRun(reportsDir, series, run);
  for (const path of await renderRun(reportsDir, folder, formats)) say(shortPath(path));
  return exitCodes.passed;
}

function toFormat(typed: string): OutputFormat | [] {
  const name = typed.toLowerCase();
  if (standing.includes(name)) return [];
  const known = [...optional, ...standing].join(', ');
  return optional.find(format => format === name) ?? refuse('format', typed, `one of ${known}`);
}
