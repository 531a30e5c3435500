import {existsSync, readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {unescape as unescapeQuery} from 'node:querystring';
import {parseEnv} from 'node:util';
import {suppliedFiles} from '../model/engines.js';
import {Fault, messageOf} from '../model/errors.js';
import type {Secret, Settings} from '../model/settings.js';
import {decodeText} from './encoding.js';
import {exposureOf, type Folders, refusalOf, vendorAdvice} from './exposure.js';
import {originOf} from './network/origins.js';
import type {HiddenValue} from './redactor.js';

type Variables = Record<string, string | undefined>;

/** What a command adds to the variables. */
export interface Invocation {
  jobs?: string | undefined;
  reports?: string | undefined;
  /** It will take jobs that others write, even if there is no jobs folder yet. */
  takesJobs?: boolean;
}

/** Reads the settings. A flag beats the environment, which beats `.env` in the working folder. */
export function readSettings(
  environment: Variables,
  cwd: string,
  invocation: Invocation = {},
): Settings {
  const file = join(cwd, '.env');
  const variables = {...readDotEnv(file), ...environment};
  const refuseIfExposed = (path: string, advice: string): void => {
    // A planted file could name other folders, so those that hold without it count too.
    const [exposure] = [environment, variables].flatMap(
      some => exposureOf(path, foldersOf(some, cwd, invocation), invocation.takesJobs) ?? [],
    );
    if (exposure) throw new Fault('usage', refusalOf(path, exposure, advice));
  };
  if (existsSync(file)) {
    refuseIfExposed(
      file,
      'Run dropkerb in a folder that only its operator can write to, or delete the file and set the variables in the environment.',
    );
  }
  const settings = {...foldersOf(variables, cwd, invocation), ...settingsIn(variables, cwd)};
  // Other tools keep their own things in a folder named `vendor`.
  for (const path of Object.values(suppliedFiles).map(name => join(settings.vendorDir, name))) {
    if (existsSync(path)) refuseIfExposed(path, vendorAdvice);
  }
  return settings;
}

function foldersOf(variables: Variables, cwd: string, {jobs, reports}: Invocation): Folders {
  const {text} = readersOf(variables);
  return {
    jobsDir: resolve(cwd, jobs || (text('JOBDIR') ?? 'jobs')),
    reportsDir: resolve(cwd, reports || (text('REPORTDIR') ?? 'reports')),
  };
}

function settingsIn(variables: Variables, cwd: string): Omit<Settings, keyof Folders> {
  const {text, flag, number, oneOf} = readersOf(variables);
  const path = (name: string): string | undefined => {
    const value = text(name);
    return value && resolve(cwd, value);
  };
  const inEitherCase = (name: string): string | undefined => text(name.toLowerCase()) ?? text(name);
  const proxy = (name: string): string | undefined => proxyUrlOf(name, inEitherCase(name));
  const modelKey = flag('DROPKERB_ALLOW_MODEL') ? text('ANTHROPIC_API_KEY') : undefined;
  return {
    vendorDir: path('DROPKERB_VENDOR') ?? resolve(cwd, 'vendor'),
    fileRoot: path('DROPKERB_FILE_ROOT'),
    secrets: parseSecrets(splitList(text('DROPKERB_SECRETS')), variables),
    allowHosts: splitList(text('DROPKERB_ALLOW_HOSTS')?.toLowerCase()),
    publicOnly: false,
    proxies: {
      http: proxy('HTTP_PROXY') ?? proxy('ALL_PROXY'),
      https: proxy('HTTPS_PROXY') ?? proxy('ALL_PROXY'),
      exceptions: splitList(inEitherCase('NO_PROXY')?.toLowerCase()),
    },
    browserPath: path('DROPKERB_BROWSER_PATH'),
    sandbox: !flag('TESTARO_CHROMIUM_NO_SANDBOX') && process.getuid?.() !== 0,
    headed: flag('HEADED_BROWSER') ?? false,
    // Other tools share this name and give it other values.
    debug: text('DEBUG') === 'true',
    waitsMs: number('WAITS', 0) ?? 0,
    timeoutMultiplier: number('TIMEOUT_MULTIPLIER', 0.001) ?? 1,
    abortAssertively: flag('ABORT_ASSERTIVELY') ?? false,
    logFormat: oneOf('DROPKERB_LOG_FORMAT', ['text', 'json']) ?? 'text',
    fleet: {queueUrl: text('DROPKERB_QUEUE_URL'), key: text('DROPKERB_FLEET_KEY')},
    server: {
      jobUrl: text('NETWATCH_URL_JOB'),
      reportUrl: text('NETWATCH_URL_REPORT'),
      authType: text('NETWATCH_AUTH_TYPE'),
      workerId: text('NETWATCH_WORKER_ID'),
      secret: text('NETWATCH_WORKER_SECRET'),
      deprecated: {agent: text('AGENT'), urlAuth: text('NETWATCH_URL_AUTH')},
    },
    jobDefaults: {
      scannerId: text('SCANNER_ID'),
      scroll: flag('PRESCAN_SCROLL') ?? false,
      waitUntil: oneOf('NAV_WAIT_UNTIL', ['networkidle', 'load', 'domcontentloaded']),
      navigationTimeout: number('NAV_TIMEOUT', 1) ?? 10_000,
      failFast4xx: flag('NAV_FAIL_FAST_4XX') ?? false,
      isolation: oneOf('ISOLATION', ['auto', 'process', 'browser', 'page']) ?? 'auto',
      ruleRetries: number('TESTARO_RULE_RETRIES', 0) ?? 2,
      qualWebStealth: flag('QUALWEB_STEALTH'),
      qualWebAdBlock: flag('QUALWEB_ADBLOCK'),
    },
    services: {
      nuUrl: text('TESTARO_NU_URL'),
      waveKey: text('WAVE_KEY'),
      waveUrl: text('DROPKERB_WAVE_URL'),
      model: modelKey ? {key: modelKey, baseUrl: text('ANTHROPIC_BASE_URL')} : undefined,
    },
  };
}

/** What no log may show. A short value of `DROPKERB_SECRETS` is hidden by the jobs that use it. */
export function operatorSecrets({secrets, services, fleet, server}: Settings): HiddenValue[] {
  const values = {
    ...Object.fromEntries(secrets.map(({name, value = ''}) => [name, value.length >= 8 && value])),
    WAVE_KEY: services.waveKey,
    ANTHROPIC_API_KEY: services.model?.key,
    DROPKERB_FLEET_KEY: fleet.key,
    PASSWORD: unescapeQuery(URL.parse(fleet.queueUrl ?? '')?.password ?? ''),
    NETWATCH_WORKER_SECRET: server.secret,
    NETWATCH_URL_AUTH: server.deprecated.urlAuth,
  };
  return Object.entries(values).flatMap(([name, value]) => (value ? {name, value} : []));
}

function proxyUrlOf(name: string, given: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  const url = given.includes('://') ? given : `http://${given}`;
  if (/^(https?|socks(4a?|5h?)?):/i.test(url) && URL.canParse(url)) return url;
  // The value is not quoted: it may hold a password.
  throw new Fault('usage', `${name} must be like http://proxy.example.org:3128.`);
}

function readDotEnv(file: string): Variables {
  if (!existsSync(file)) return {};
  try {
    return parseEnv(decodeText(readFileSync(file))) as Variables;
  } catch (error) {
    throw new Fault('usage', `Cannot read ${file}: ${messageOf(error)}`, {cause: error});
  }
}

interface Readers {
  text(name: string): string | undefined;
  flag(name: string): boolean | undefined;
  number(name: string, least: number): number | undefined;
  oneOf<Value extends string>(name: string, values: Value[]): Value | undefined;
}

function readersOf(variables: Variables): Readers {
  const text: Readers['text'] = name => variables[name]?.trim() || undefined;
  const refuse = (name: string, expected: string): never => {
    throw new Fault('usage', `${name} is "${text(name)}", but must be ${expected}.`);
  };
  const oneOf: Readers['oneOf'] = (name, values) => {
    const given = text(name)?.toLowerCase();
    if (given === undefined) return undefined;
    return values.find(value => value === given) ?? refuse(name, `one of ${values.join(', ')}`);
  };
  const flag: Readers['flag'] = name => {
    const yes = ['true', '1', 'yes', 'on'];
    const given = oneOf(name, [...yes, 'false', '0', 'no', 'off']);
    return given === undefined ? undefined : yes.includes(given);
  };
  const number: Readers['number'] = (name, least) => {
    if (text(name) === undefined) return undefined;
    const value = Number(text(name));
    return Number.isFinite(value) && value >= least
      ? value
      : refuse(name, `a number of at least ${least}`);
  };
  return {text, flag, number, oneOf};
}

function splitList(list: string | undefined): string[] {
  return list?.split(/[\s,]+/).filter(Boolean) ?? [];
}

function parseSecrets(entries: string[], variables: Variables): Secret[] {
  const secrets = new Map<string, Secret>();
  for (const [position, entry] of entries.entries()) {
    const [, name, address] = /^([A-Z][A-Z0-9_]*)@((?:https?|file):\/\/.*)$/.exec(entry) ?? [];
    if (!name || !address || !URL.canParse(address)) {
      // The entry is not quoted: it may be the secret itself, pasted in the wrong place.
      throw new Fault(
        'usage',
        `Entry ${position + 1} of DROPKERB_SECRETS must be a variable's name and an origin, ` +
          'such as SHOPPASSWORD@https://shop.example.org.',
      );
    }
    const secret = secrets.get(name) ?? {name, origins: [], value: variables[name] || undefined};
    secret.origins.push(originOf(address));
    secrets.set(name, secret);
  }
  return [...secrets.values()];
}
