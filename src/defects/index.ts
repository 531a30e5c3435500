import type {Impact} from '../model/report/findings.js';
import defectTable from './defects.json' with {type: 'json'};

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

export const defects = defectTable as Record<string, Defect>;
