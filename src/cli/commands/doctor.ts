import {withRunner} from '../command-context.js';
import {checkEngines} from '../doctor/engines.js';
import {checkBrowsers, checkFolders, checkJobFile, type Diagnosis} from '../doctor/host.js';
import {exitCodes} from '../exit-codes.js';
import {type FolderFlags, personalSettingsFor} from '../settings.js';
import {type StyledText, say} from '../terminal.js';

const marks: Record<Diagnosis['state'], StyledText> = {
  ok: ['green', 'ok     '],
  optional: ['dim', 'absent '],
  untried: ['dim', 'untried'],
  fault: ['red', 'FAULT  '],
};

export function execute(args: FolderFlags & {files: string[] | undefined}): Promise<number> {
  const settings = personalSettingsFor(args);
  return withRunner(settings, async context => {
    let faults = 0;
    const show = ({state, subject, details}: Diagnosis): void => {
      if (state === 'fault') faults++;
      say(marks[state], ' ', ['bold', subject], `: ${details[0]}`);
      for (const detail of details.slice(1)) say(`        ${detail}`);
    };
    const browsers = await checkBrowsers(context.runner);
    for (const diagnosis of [...browsers, ...(await checkFolders(settings))]) show(diagnosis);
    if (browsers.some(({state}) => state === 'fault')) {
      show({state: 'untried', subject: 'engines', details: ['They need the browser.']});
    } else for await (const diagnosis of checkEngines(context)) show(diagnosis);
    for (const file of args.files ?? []) show(await checkJobFile(file, settings));
    return faults > 0 ? exitCodes.fault : exitCodes.passed;
  });
}
