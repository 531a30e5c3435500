import {availableParallelism, totalmem} from 'node:os';

/** A scan spends much of its time waiting for the network, so a core can serve several pages. */
const pagesPerCore = 2.5;
const bytesPerPage = 600 * 2 ** 20;
/** Beyond this, the one Node process is the limit, and a second worker does better. */
const mostPages = 16;

export const defaultLeaseSeconds = 60;

export function defaultConcurrency(): number {
  const memory = Math.min(process.constrainedMemory() || Number.POSITIVE_INFINITY, totalmem());
  const pages = Math.min(availableParallelism() * pagesPerCore, memory / bytesPerPage, mostPages);
  return Math.max(Math.floor(pages), 1);
}
