import type {Runner} from '../../worker/runner.js';
import type {MembershipOptions} from '../transport/membership.js';
import {Dispatcher} from './dispatcher.js';
import {FleetExecutor} from './fleet-executor.js';

export interface FleetOptions extends Omit<MembershipOptions, 'settings'> {
  runner: Runner;
  signal: AbortSignal;
  /** The most pages to have out at once, however large the fleet. */
  mostPages: number | undefined;
  /** Whether to go on when Redis cannot be reached at the start. */
  patient: boolean;
}

/** A few pages more than the workers can take, so that none idles while a report is stored. */
const pagesPerSlot = 1.25;

/** While `work` lasts, the runner hands its pages to a fleet, as many as that has room for. */
export async function withFleet(options: FleetOptions, work: () => Promise<void>): Promise<void> {
  const {runner, signal, patient, mostPages = Number.POSITIVE_INFINITY} = options;
  const dispatcher = new Dispatcher({...options, settings: runner.settings});
  dispatcher.onSize = size => {
    // Approvals and invalid jobs need no worker.
    runner.pages.count = Math.min(Math.max(Math.ceil(size * pagesPerSlot), 1), mostPages);
  };
  try {
    await dispatcher.membership.join(signal);
    const {fault} = dispatcher.membership;
    if (fault && !patient) throw fault;
    dispatcher.onSize(dispatcher.size);
    runner.fleet = new FleetExecutor(dispatcher);
    await work();
  } finally {
    runner.fleet = undefined;
    await dispatcher.close();
  }
}
