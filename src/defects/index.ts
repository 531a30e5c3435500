import type {Impact} from '../model/report/findings.js';
import aria from './aria.json' with {type: 'json'};
import colour from './colour.json' with {type: 'json'};
import forms from './forms.json' with {type: 'json'};
import images from './images.json' with {type: 'json'};
import keyboard from './keyboard.json' with {type: 'json'};
import links from './links.json' with {type: 'json'};
import media from './media.json' with {type: 'json'};
import pages from './pages.json' with {type: 'json'};
import structure from './structure.json' with {type: 'json'};
import tables from './tables.json' with {type: 'json'};
import text from './text.json' with {type: 'json'};

export interface Defect {
  title: string;
  help: string;
  impact: Impact;
  /** The criteria that it fails, which decide its level; none if it is advisory. */
  wcag: string[];
  /** It fails its criteria only in some browsers, so it names them and is advisory all the same. */
  advisory?: boolean;
  /**
   * For a missing name: the roles, tags and `input:type`s that have this defect. Engines draw the
   * lines between their naming rules differently, so the element decides, not the rule.
   */
  kinds?: string[];
  /** A defect that, on the same element, says all that this one does. */
  partOf?: string;
  /** Where engines cite different elements for it: any in its document, or nested ones. */
  blames?: 'document' | 'outermost';
  /**
   * A defect counts only on an element that is rendered. One of `appearance` needs it to be visible
   * as well, and one of the `source` holds whether or not it is rendered.
   */
  concerns?: 'appearance' | 'source';
}

/** How a rule's messages become findings. */
export interface DefectMapping<Name = string> {
  defect: Name;
  /** The W3C ACT rules that the engine says it implements. */
  act?: string[];
  /** It fails some correct markup: on any element, or on those with one of these attributes. */
  unreliable?: boolean | string[];
  /** The element has the defect from its parent, so that one fix mends both. */
  inherited?: boolean;
}

const all = {
  ...aria,
  ...colour,
  ...forms,
  ...images,
  ...keyboard,
  ...links,
  ...media,
  ...pages,
  ...structure,
  ...tables,
  ...text,
};

export type DefectName = keyof typeof all;

/** A defect that names neither criteria nor an impact is minor advice. */
export const defects = Object.fromEntries(
  Object.entries(all).map(([name, defect]) => [name, {impact: 'minor', wcag: [], ...defect}]),
) as Record<string, Defect>;
