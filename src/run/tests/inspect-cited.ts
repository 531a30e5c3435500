import {classify} from '../../analysis/classify.js';
import {treeDepthOf} from '../../analysis/overruling/tree-claims.js';
import type {IndexedPage} from '../../browser/indexed-page.js';
import type {PageDocument} from '../../browser/worlds/page-document.js';
import type {Section} from '../../checkpoints/catalog.js';
import type {Citation} from '../../engines/engine.js';
import {getOrInsert, groupBy} from '../../model/collections.js';
import {type ElementFacts, treeDepths} from '../../model/element-facts.js';
import {framePathOf} from '../../model/paths.js';
import type {Redactor} from '../../system/redactor.js';
import {absorb} from '../absorb.js';
import type {RunInputs} from '../inputs.js';
import {PageProvider} from './page-provider.js';
import type {PlannedTest} from './planned-test.js';

/** The defects that an engine claims, by the element's path. */
type Claims = Map<string, string[]>;

/** Asks the browser about the elements that a test cites. A claim that cannot be checked stands. */
export async function inspectCited(
  inputs: RunInputs,
  test: PlannedTest,
  citations: Citation[],
): Promise<void> {
  const {section, page} = test.state;
  if (!section) return;
  const claims: Claims = new Map();
  for (const {element, ...message} of citations) {
    const entry =
      element && !element.late && section.entries[section.positions.get(element.pathID) ?? -1];
    if (!entry) continue;
    const {name} = classify(test.act.which, message, entry).defect;
    getOrInsert(claims, entry.pathID, () => []).push(name);
  }
  if (claims.size === 0) return;
  const pages = new PageProvider(inputs, test, inputs.signal);
  try {
    const shown = test.isShowing ? page : await pages.sharedPage();
    await inspectPage(shown, claims, section, inputs);
  } catch (error) {
    absorb(error, inputs.signal);
  } finally {
    await pages.clear();
  }
}

async function inspectPage(
  {documents}: IndexedPage,
  claims: Claims,
  {facts}: Section,
  {visitor, signal}: RunInputs,
): Promise<void> {
  const byFrame = groupBy(claims.keys(), framePathOf);
  for (const {document, frame, shown} of documents) {
    const paths = byFrame.get(frame?.pathID ?? '') ?? [];
    try {
      // What was hidden while one engine looked may have been shown to the next.
      const open = paths.filter(path => facts.get(path)?.presence !== 'visible');
      const found = open.length > 0 ? await document.core().inspectElements(open) : [];
      for (const [position, path] of open.entries()) {
        const now = found[position];
        if (now && (now.presence !== 'unrendered' || !facts.has(path)))
          facts.set(path, {...facts.get(path), ...now, ...(!shown && {presence: 'unrendered'})});
      }
      await addNodes(document, paths, claims, facts, visitor.redactor);
    } catch (error) {
      absorb(error, signal);
    }
  }
}

/** The tree is costly to build, so it is read only for the claims that it can decide. */
async function addNodes(
  document: PageDocument,
  paths: string[],
  claims: Claims,
  facts: Map<string, ElementFacts>,
  redactor: Redactor,
): Promise<void> {
  const requests = paths.flatMap(pathID => {
    const known = facts.get(pathID);
    if (!known) return [];
    const needed = (claims.get(pathID) ?? []).map(defect => treeDepthOf(defect, known));
    const depth = treeDepths.findLast(one => needed.includes(one) || one === known.node?.depth);
    return depth === known.node?.depth ? [] : {pathID, depth, known};
  });
  const nodes = await document.accessibleNodes(requests);
  for (const [position, {known}] of requests.entries()) {
    const node = nodes[position];
    known.node = node && {...node, name: redactor.text(node.name)};
  }
}
