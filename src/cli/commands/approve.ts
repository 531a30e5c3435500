import {approve} from '../../store/approval.js';
import {sayApproved} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import type {ArgsOf, approve as flags} from '../flags.js';
import {settingsFor} from '../settings.js';

type Args = ArgsOf<typeof flags> & {series: string; names: string[] | undefined};

export async function execute({series, names, run, ...folders}: Args): Promise<number> {
  const home = {reportsDir: settingsFor(folders).reportsDir, workingDir: process.cwd()};
  const approved = await approve(home, {series, run, names: names?.length ? names : undefined});
  for (const baseline of approved) sayApproved(baseline);
  return exitCodes.passed;
}
