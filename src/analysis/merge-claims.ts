import {groupBy} from '../model/collections.js';
import {documentStep, parentPath} from '../model/paths.js';
import {type Claim, convicts, stateKeyOf} from './claims.js';

/** The claims that make one finding. */
export interface Case {
  /** The claim that gives the finding its defect and its element. */
  lead: Claim;
  /** Decided by the claims of the lead's own defect and element alone. */
  failed: boolean;
  claims: Claim[];
}

/** Merges the claims about one defect on one element in one state of a page. */
export function mergeClaims(claims: Claim[]): Case[] {
  const states = groupBy(claims, stateKeyOf);
  return [...states.values()].flatMap(mergeInState);
}

function mergeInState(claims: Claim[]): Case[] {
  const cases = new Map<string, Case>();
  for (const [key, group] of groupBy(claims, claim => keyOf(claim.defect.name, siteOf(claim)))) {
    cases.set(key, {lead: group.reduce(outermost), failed: group.some(convicts), claims: group});
  }
  const covers = new Map([...cases.values()].map(one => [one, coverOf(one, cases)]));
  const merged = groupBy(cases.values(), one => {
    let widest = one;
    for (let cover = covers.get(one); cover; cover = covers.get(cover)) widest = cover;
    return widest;
  });
  return [...merged].map(([widest, parts]) => ({
    ...widest,
    claims: parts.flatMap(part => part.claims),
  }));
}

function keyOf(defect: string, site: string): string {
  return `${defect}\n${site}`;
}

/** For a missing title, one engine cites `html`, another `head` and a third `title`. */
function siteOf({defect, pathID}: Claim): string {
  if (defect.blames !== 'document') return pathID;
  return pathID.slice(0, Math.max(pathID.lastIndexOf(documentStep), 0));
}

function outermost(one: Claim, other: Claim): Claim {
  const reach = ({pathID}: Claim): number => pathID.length || Number.POSITIVE_INFINITY;
  return reach(other) < reach(one) ? other : one;
}

/** Another case that says all that this one does. A doubt never swallows a failure. */
function coverOf(inner: Case, cases: Map<string, Case>): Case | undefined {
  const {defect, pathID} = inner.lead;
  const covers = (outer: Case | undefined): outer is Case =>
    outer !== undefined && (outer.failed || !inner.failed);
  const whole = defect.partOf && cases.get(keyOf(defect.partOf, siteOf(inner.lead)));
  if (whole && covers(whole)) return whole;
  if (inner.claims.some(({inherited}) => inherited)) {
    const parent = cases.get(keyOf(defect.name, parentPath(pathID)));
    if (covers(parent)) return parent;
  }
  if (defect.blames !== 'outermost') return undefined;
  for (let at = parentPath(pathID); at !== ''; at = parentPath(at)) {
    const outer = cases.get(keyOf(defect.name, at));
    // An engine that cites both elements means two faults, as in a table within a table.
    if (covers(outer) && !sharesEngine(outer, inner)) return outer;
  }
  return undefined;
}

function sharesEngine(one: Case, other: Case): boolean {
  return one.claims.some(({tool}) => other.claims.some(claim => claim.tool === tool));
}
