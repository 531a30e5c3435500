import {Fault} from '../../model/errors.js';
import type {Settings} from '../../model/settings.js';

/** Where the server is, and how this worker proves itself. */
export interface ServerConfig {
  jobUrl: URL;
  reportUrl: URL;
  workerId: string | undefined;
  /** Added to the body of each request. */
  agentPW: string | undefined;
  /** The `id:secret` of each request's `authorization` header. */
  basic: string | undefined;
  warnings: string[];
}

const authTypes = ['none', 'pathBody', 'header'] as const;

/** Throws `usage` for what is missing or ambiguous. No message quotes a value, as any may be secret. */
export function serverConfigOf(given: Settings['server']): ServerConfig {
  const {agent, urlAuth} = given.deprecated;
  const jobUrl = urlOf('NETWATCH_URL_JOB', given.jobUrl);
  const reportUrl = urlOf('NETWATCH_URL_REPORT', given.reportUrl);
  const workerId = given.workerId ?? agent;
  const secret = given.secret ?? urlAuth;
  const type = authTypeOf(given);
  if (type !== 'none' && !secret) refuse(`The type ${type} needs NETWATCH_WORKER_SECRET.`);
  if (type === 'header' && (!workerId || workerId.includes(':')))
    refuse('The type header needs NETWATCH_WORKER_ID, with no colon in it.');
  const warnings = [
    agent && !given.workerId && 'AGENT is deprecated. Name it NETWATCH_WORKER_ID.',
    urlAuth &&
      'NETWATCH_URL_AUTH is deprecated. Name it NETWATCH_WORKER_SECRET, and set NETWATCH_AUTH_TYPE.',
    !given.authType &&
      !secret &&
      'NETWATCH_AUTH_TYPE is not set, so no credentials are sent. Set it to none if that is meant.',
  ];
  return {
    jobUrl,
    reportUrl,
    workerId,
    agentPW: type === 'pathBody' ? secret : undefined,
    basic: type === 'header' ? `${workerId}:${secret}` : undefined,
    warnings: warnings.filter(warning => typeof warning === 'string'),
  };
}

function authTypeOf({
  authType,
  secret,
  deprecated,
}: Settings['server']): (typeof authTypes)[number] {
  if (!authType && deprecated.urlAuth) return 'pathBody';
  if (!authType && !secret) return 'none';
  return (
    authTypes.find(type => type.toLowerCase() === authType?.toLowerCase()) ??
    refuse('NETWATCH_AUTH_TYPE must be none, pathBody or header.')
  );
}

function urlOf(name: string, text = ''): URL {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol)
    ? url
    : refuse(`${name} must be a URL that starts with https:// or http://.`);
}

function refuse(message: string): never {
  throw new Fault('usage', message);
}
