import {relative} from 'node:path';
import {fileURLToPath} from 'node:url';
import {resolveUrl} from '../browser/session/access.js';
import type {Browsing} from '../browser/session/browsing.js';
import {wantsScaledImages} from '../browser/session/emulation.js';
import type {Evidence} from '../model/evidence.js';
import type {Job} from '../model/job/job.js';
import {homeUrl} from '../model/job/moved.js';
import {seriesOf} from '../model/time.js';
import {safeName, shortHash} from '../system/names.js';

type KeySource = Pick<Browsing, 'job' | 'settings' | 'redactor'> & Pick<Evidence, 'accountMask'>;

/** An image's path in the baselines folder: `suite/series/target/browser/name.png`. */
export function baselineKeyOf(source: KeySource, browser: string, name: string): string {
  const {job, redactor} = source;
  const steps = [
    job.suite ?? 'default',
    seriesOf(job),
    targetOf(source),
    [browser, ...deviceOf(job)].join('-'),
    redactor.text(name),
  ];
  return `${steps.map(toStep).join('/')}.png`;
}

/** Most file systems on macOS and Windows take `Home` and `home` for one name. */
function toStep(name: string): string {
  const safe = safeName(name);
  return safe === name && name !== name.toLowerCase() ? `${name}-${shortHash(name)}` : safe;
}

/** The page without its origin, so that a preview or another checkout shares the baselines. */
function targetOf({job, settings, redactor, accountMask = String}: KeySource): string {
  const url = new URL(resolveUrl(homeUrl(job, job.target.url ?? ''), settings));
  const path =
    url.protocol === 'file:' && settings.fileRoot
      ? `/${relative(settings.fileRoot, fileURLToPath(url)).replaceAll('\\', '/')}`
      : url.pathname;
  // A URL writes a comma within a step as it is, so the two are told apart here.
  const readable = accountMask(redactor.text(path))
    .slice(1)
    .replaceAll(',', '%2C')
    .replaceAll('/', ',');
  // A query may hold a token that nobody has declared a secret.
  const rest = accountMask(redactor.text(url.search + url.hash));
  return [readable || '(home)', ...(rest ? [shortHash(rest)] : [])].join('=');
}

function deviceOf(job: Job): string[] {
  const {id, windowOptions} = job.device;
  const {viewport, defaultBrowserType: _noEffect, ...others} = windowOptions ?? {};
  const options = Object.entries(others).sort(([one], [other]) => (one < other ? -1 : 1));
  return [
    id !== 'default' && id.toLowerCase().replaceAll(' ', '-'),
    viewport && `${viewport.width}x${viewport.height}`,
    wantsScaledImages(job) && `${job.imageScale}x`,
    options.length > 0 && shortHash(JSON.stringify(options)),
  ].filter(part => typeof part === 'string');
}
