import type {Isolation, LoadState} from './job/fields.js';

/** A variable that jobs may type, and the only origins on which they may. */
export interface Secret {
  name: string;
  origins: string[];
  value: string | undefined;
}

/** What the operator decided, through flags, the environment and `.env`. Paths are absolute. */
export interface Settings {
  jobsDir: string;
  reportsDir: string;
  vendorDir: string;
  /** `file://` pages come only from under this folder; without it, from nowhere. */
  fileRoot: string | undefined;
  secrets: Secret[];
  allowHosts: string[];
  /** Whether loopback and private addresses are refused too, as they are to a server's jobs. */
  publicOnly: boolean;
  /** The operator's own proxies, as URLs, and the entries of `NO_PROXY`. */
  proxies: {http: string | undefined; https: string | undefined; exceptions: string[]};
  browserPath: string | undefined;
  sandbox: boolean;
  headed: boolean;
  debug: boolean;
  /** Delay per browser operation, in milliseconds. */
  waitsMs: number;
  timeoutMultiplier: number;
  abortAssertively: boolean;
  /** What the commands that run until stopped print: lines for people, or one JSON object a line. */
  logFormat: 'text' | 'json';
  fleet: {
    /** For `--queue` without a value. It may hold a password. */
    queueUrl: string | undefined;
    /** Known to the watcher and its workers, and not to the queue. */
    key: string | undefined;
  };
  /** The server that `poll` asks, as the variables give it. */
  server: {
    jobUrl: string | undefined;
    reportUrl: string | undefined;
    authType: string | undefined;
    workerId: string | undefined;
    secret: string | undefined;
    deprecated: {agent: string | undefined; urlAuth: string | undefined};
  };
  /** For jobs that do not say. */
  jobDefaults: {
    scannerId: string | undefined;
    scroll: boolean;
    waitUntil: LoadState | undefined;
    navigationTimeout: number;
    failFast4xx: boolean;
    isolation: Isolation;
    ruleRetries: number;
    qualWebStealth: boolean | undefined;
    qualWebAdBlock: boolean | undefined;
  };
  /** Outside services. Each is used only where the operator has set it. */
  services: {
    nuUrl: string | undefined;
    waveKey: string | undefined;
    waveUrl: string | undefined;
    /** For the `allCaps` rule. */
    model: {key: string; baseUrl: string | undefined} | undefined;
  };
}
