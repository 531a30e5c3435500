import type {Journey} from './journey.js';
import type {Ledger} from './ledger.js';
import type {States} from './states/states.js';
import type {Tester} from './tests/tester.js';

/** The parts that perform a job's acts together. */
export interface Walk {
  ledger: Ledger;
  journey: Journey;
  states: States;
  tester: Tester;
}
