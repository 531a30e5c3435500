import {basename} from 'node:path';
import {importJob} from '../../intake/import.js';
import {exitCodes} from '../exit-codes.js';
import {readNamedBytes} from '../job-files.js';
import {complain, sayJson} from '../terminal.js';

export async function execute({file}: {file: string}): Promise<number> {
  const {job, warnings} = await importJob(await readNamedBytes(file), basename(file));
  for (const warning of warnings) complain(`Warning: ${warning}`);
  sayJson(job);
  return exitCodes.passed;
}
