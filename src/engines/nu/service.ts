import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import {type AddressInfo, createServer, type Socket} from 'node:net';
import {promisify} from 'node:util';
import {Fault} from '../../model/errors.js';
import {untilAborted} from '../../system/deadline.js';
import {dependencyPath, packagePath} from '../../system/package.js';

interface Service {
  url: Promise<string>;
  stop(): void;
}

const oldestJava = 11;
const javaOptions = [
  // Deeply nested pages overflow the default stack.
  '-Xss8m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-Djava.awt.headless=true',
  `-Dnu.validator.servlet.max-file-size=${2 ** 26}`,
  '-Dnu.validator.messages.limit=100000',
];

let hasJava = false;
let current: Service | undefined;

export async function javaLack(): Promise<string | undefined> {
  hasJava ||= await promisify(execFile)('java', ['-version'], {windowsHide: true}).then(
    ({stderr}) => Number(/version "(\d+)/.exec(stderr)?.[1]) >= oldestJava,
    () => false,
  );
  if (hasJava) return undefined;
  return `The Html Checker needs Java ${oldestJava} or later on the PATH. Install it, for example with "apt install default-jre-headless" or from https://adoptium.net.`;
}

/** Asks the one local checker, which starts on first use and again if it has died. */
export async function withLocalChecker<Reply>(
  signal: AbortSignal,
  ask: (url: string) => Promise<Reply>,
  mayRetry = true,
): Promise<Reply> {
  current ??= start();
  const service = current;
  try {
    return await ask(await untilAborted(service.url, signal));
  } catch (error) {
    const isLost = !signal.aborted && (error as Fault).code === 'unavailable';
    if (isLost) service.stop();
    if (isLost && mayRetry) return withLocalChecker(signal, ask, false);
    throw error;
  }
}

function start(): Service {
  const lifetime = new AbortController();
  const service: Service = {
    url: freePort().then(port => launch(port, lifetime.signal)),
    stop() {
      if (current === service) current = undefined;
      lifetime.abort();
    },
  };
  return service;
}

function launch(port: number, lifetime: AbortSignal): Promise<string> {
  const jar = dependencyPath('vnu-jar/build/dist/vnu.jar');
  const command = ['java', ...javaOptions, '-cp', jar, 'nu.validator.servlet.Main', String(port)];
  const supervisor = spawn(
    process.execPath,
    [packagePath('dist/engines/nu/supervisor.js'), ...command],
    {
      windowsHide: true,
    },
  );
  const pipes = [supervisor.stdin, supervisor.stdout, supervisor.stderr] as Socket[];
  for (const handle of [supervisor, ...pipes]) handle.unref();
  lifetime.addEventListener('abort', () => supervisor.stdin.destroy());

  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = output.slice(-500) + chunk;
      if (output.includes('Checker service started'))
        resolve(`http://127.0.0.1:${port}/?parser=html&out=json`);
    };
    const fail = (): void =>
      reject(
        new Fault('unavailable', `The Html Checker did not start: ${output.slice(-500).trim()}`),
      );
    supervisor.stdout.on('data', read);
    supervisor.stderr.on('data', read);
    supervisor.on('error', fail).on('close', fail);
  });
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
