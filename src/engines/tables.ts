import type {EngineId} from '../model/engines.js';
import alfa from './alfa/rules.json' with {type: 'json'};
import aslint from './aslint/rules.json' with {type: 'json'};
import axe from './axe/rules.json' with {type: 'json'};
import dropkerb from './dropkerb/rules.json' with {type: 'json'};
import ed11y from './ed11y/rules.json' with {type: 'json'};
import htmlcs from './htmlcs/rules.json' with {type: 'json'};
import ibm from './ibm/rules.json' with {type: 'json'};
import nu from './nu/rules.json' with {type: 'json'};
import pour from './pour/rules.json' with {type: 'json'};
import qualWeb from './qual-web/rules.json' with {type: 'json'};
import surea11y from './surea11y/rules.json' with {type: 'json'};
import testaro from './testaro/rules.json' with {type: 'json'};
import wave from './wave/rules.json' with {type: 'json'};

export interface Rule {
  defect: string;
  /** The W3C ACT rules that the engine says it implements. */
  act?: string[];
  /** It fails some correct markup: on any element, or on those with one of these attributes. */
  unreliable?: boolean | string[];
  /** The element has the defect from its parent, so that one fix mends both. */
  inherited?: boolean;
  /** Criteria that the engine claims for the rule and that its defect does not fail. */
  overrules?: string[];
}

export interface RuleTable {
  /** A regular expression for the start of a rule ID, which the keys leave out. */
  idPrefix?: string;
  /** A regular expression whose groups are the numbers of the criterion that a rule ID names. */
  criterionInId?: string;
  /** The engine also fails elements that are not rendered, which no user meets. */
  judgesHidden?: boolean;
  /** By `ruleID/reasonID`, else by `ruleID`, else by the first key whose `*`s fit the rule ID. */
  rules: Record<string, Rule>;
}

export const ruleTables: Partial<Record<EngineId, RuleTable>> = {
  alfa,
  aslint,
  axe,
  dropkerb,
  ed11y,
  htmlcs,
  ibm,
  nuVal: nu,
  nuVnu: nu,
  pour,
  qualWeb,
  surea11y,
  testaro,
  wave,
};
