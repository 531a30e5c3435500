import {exitCodes} from '../exit-codes.js';
import {readNamedFile, showRemarks} from '../job-files.js';
import {say} from '../terminal.js';

export async function execute({files}: {files: string[]}): Promise<number> {
  let exitCode: number = exitCodes.passed;
  for (const path of files) {
    if (showRemarks(await readNamedFile(path), say)) say(`${path}: `, ['green', 'valid']);
    else exitCode = exitCodes.fault;
  }
  return exitCode;
}
