// The in-page halves of the `dropkerb` rules that Node conducts.
import type {RuleOutput} from './rules-api.js';

/** For the rules that change the window's size or the text's spacing. */
export interface LayoutApi {
  /** False if no style of the document can turn anything when the device is turned. */
  mayTurn(): boolean;
  noteAngles(): void;
  /** Finds what has made a quarter turn since the angles were noted. */
  judgeAngles(): RuleOutput;
}
