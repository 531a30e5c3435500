// `run --base-url` moves a job to another origin, and perhaps under a path there.
import type {Job} from './job.js';

type Moved = Pick<Job, 'moved'>;

/** Where an address or URL glob of the job's own origin now lies. Any other stays as it is. */
export function movedUrl({moved}: Moved, address: string): string {
  return moved ? swap(address, moved.from, moved.to) : address;
}

/** The address that a page would have without the move. Baselines and history go by it. */
export function homeUrl({moved}: Moved, address: string): string {
  return moved ? swap(address, moved.to, moved.from) : address;
}

function swap(address: string, from: string, to: string): string {
  const [origin = ''] = /^https?:\/\/[^/?#*]+/i.exec(address) ?? [];
  // Only the origin is normalised, since the rest may be a glob.
  const whole = URL.canParse(origin) ? new URL(origin).origin + address.slice(origin.length) : '';
  const rest = whole.slice(from.length);
  return whole.startsWith(from) && /^($|[/?#*])/.test(rest) ? to + rest : address;
}
