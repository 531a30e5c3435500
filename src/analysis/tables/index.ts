import type {EngineId} from '../../model/engines.js';
import type {Impact} from '../../model/report/findings.js';
import alfa from './alfa.json' with {type: 'json'};
import aslint from './aslint.json' with {type: 'json'};
import axe from './axe.json' with {type: 'json'};
import defectTable from './defects.json' with {type: 'json'};
import dropkerb from './dropkerb.json' with {type: 'json'};
import ed11y from './ed11y.json' with {type: 'json'};
import htmlcs from './htmlcs.json' with {type: 'json'};
import ibm from './ibm.json' with {type: 'json'};
import nu from './nu.json' with {type: 'json'};
import pour from './pour.json' with {type: 'json'};
import qualWeb from './qual-web.json' with {type: 'json'};
import surea11y from './surea11y.json' with {type: 'json'};
import testaro from './testaro.json' with {type: 'json'};
import wave from './wave.json' with {type: 'json'};

export interface Defect {
  title: string;
  help: string;
  impact: Impact;
  /** The criteria that it fails, which decide its level; none if it is advisory. */
  wcag: string[];
  /**
   * For a missing name: the roles, tags and `input:type`s that have this defect. Engines draw the
   * lines between their naming rules differently, so the element decides, not the rule.
   */
  kinds?: string[];
  /** A defect that, on the same element, says all that this one does. */
  partOf?: string;
  /** Where engines cite different elements for it: any in its document, or nested ones. */
  blames?: 'document' | 'outermost';
}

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

export const defects = defectTable as Record<string, Defect>;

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
