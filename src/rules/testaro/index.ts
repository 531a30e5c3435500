import {Fault} from '../../model/errors.js';
import {pageRulesOf} from '../page-rules.js';
import type {Rule} from '../rule.js';
import {allCaps} from './all-caps.js';
import {buttonMenu} from './button-menu.js';
import {dupAtt} from './dup-att.js';
import {focAll} from './foc-all.js';
import {withClickHandlers} from './foc-and-op.js';
import {focInd} from './foc-ind.js';
import {focVis} from './foc-vis.js';
import {hovInd} from './hov-ind.js';
import {hover} from './hover.js';
import {motion} from './motion.js';
import {tabNav} from './tab-nav.js';

/** Testaro's order, which decides where `stopOnFail` stops. */
const order = `adbID allCapStyle allCaps allHidden allSlanted altScheme attVal bulk captionLoc
  datalistRef distortion docType embAc headEl headingAmb hr imageLink labClash legendLoc lineHeight
  linkAmb linkExt linkOldAtt linkTo linkUl miniText nonTable optRoleSel pseudoP radioSet role
  secHeading styleDiff targetsNear textSem title titledEl zIndex motion dupAtt autocomplete phOnly
  buttonMenu elements focAll focAndOp focInd focVis hover hovInd tabNav textNodes`.split(/\s+/);

export const testaroRules: Rule[] = [
  ...pageRulesOf({name: 'testaro'}).map(rule =>
    rule.id === 'focAndOp' ? withClickHandlers(rule) : rule,
  ),
  ...[allCaps, motion, dupAtt, buttonMenu, focAll, focInd, focVis, hover, hovInd, tabNav],
].sort((one, other) => order.indexOf(one.id) - order.indexOf(other.id));

/** The rules that an act's `rules` asks for. */
export function chooseRules(choice: string[] | undefined): Rule[] {
  const defaults = testaroRules.filter(({optional}) => !optional);
  if (!choice?.length) return defaults;
  const [mode, ...ids] = choice;
  if ((mode !== 'y' && mode !== 'n') || ids.length === 0) {
    throw new Fault(
      'prevented',
      '"rules" must be "y" and the only rules to run, or "n" and the rules to skip, as in ["n", "hover"].',
    );
  }
  const unknown = ids.filter(id => !order.includes(id));
  if (unknown.length > 0) {
    throw new Fault(
      'prevented',
      `The testaro engine has no rule ${unknown.join(', ')}. docs/rules.md lists its rules.`,
    );
  }
  return mode === 'y'
    ? testaroRules.filter(({id}) => ids.includes(id))
    : defaults.filter(({id}) => !ids.includes(id));
}
