import {Fault, messageOf} from '../model/errors.js';
import type {JobInput} from '../model/job/job.js';
import {originOf} from '../system/network/origins.js';
import {parseJsonFile} from './parse.js';
import {PasswordMasker} from './passwords.js';
import {describeProblem, type Problem} from './problem.js';
import {checkJob} from './read-job.js';
import {RecordingConverter} from './recording/steps.js';
import {getUserPathActs, type UserPath} from './user-path.js';
import {isObject, type JsonObject} from './values.js';

interface Imported {
  /** In short form and with no id, ready to be saved under any name. */
  job: JobInput;
  warnings: string[];
}

/** The job for a user path or a Chrome DevTools recording. Throws the Fault `invalid-job`. */
export async function importJob(bytes: Uint8Array, fileName: string): Promise<Imported> {
  const refuse = (problems: Problem[]): Fault =>
    new Fault('invalid-job', problems.map(each => describeProblem(each, fileName)).join('\n'));
  const parsed = parseJsonFile(bytes);
  if ('problems' in parsed) throw refuse(parsed.problems);
  const passwords = new PasswordMasker();
  const {job, warnings} = await convert(parsed.value, passwords).catch(error => {
    throw refuse([{message: messageOf(error), path: []}]);
  });
  const reading = await checkJob(job);
  if (!reading.job) {
    throw refuse([{message: 'The job made from it is not valid.', path: []}, ...reading.problems]);
  }
  return {
    job,
    warnings: [
      ...warnings,
      ...passwords.warnings(originOf(reading.job.target.url ?? '')),
      ...reading.warnings.map(warning => describeProblem(warning)),
    ],
  };
}

async function convert(value: unknown, passwords: PasswordMasker): Promise<Imported> {
  const file: JsonObject = isObject(value) ? value : {};
  if ('steps' in file) {
    const {parse} = await import('@puppeteer/replay');
    const {job, warnings} = new RecordingConverter(parse(file), passwords);
    return {job, warnings};
  }
  if ('startUrl' in file || 'actions' in file) {
    return {job: fromUserPath(file as unknown as UserPath, passwords), warnings: []};
  }
  throw new Error(
    'This is neither a Chrome DevTools recording, exported as JSON with "steps", ' +
      'nor a user path, with "startUrl" and "actions".',
  );
}

function fromUserPath(path: UserPath, passwords: PasswordMasker): JobInput {
  const acts = getUserPathActs(path).map(act =>
    act.type === 'text' ? {...act, what: passwords.conceal(act.what, [act.selector ?? ''])} : act,
  );
  return {...(path.what && {what: path.what}), url: path.startUrl, acts};
}
