import type {FlowContext} from './states/read-state.js';
import type {StateTracker} from './states/state-tracker.js';

/** The parts that perform a job's acts together. */
export interface ActContext extends FlowContext {
  states: StateTracker;
}
