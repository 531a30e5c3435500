import {runInNewContext} from 'node:vm';
import {unseenFrame} from '../browser/indexed-page.js';
import {type PageScript, readBundle} from '../browser/worlds/page-script.js';
import type {Unseen} from '../model/report/results.js';
import type {ReaderApi, RuleFacts} from './output.page.js';
import {joined, type Rule, type RuleContext, type RuleResult} from './rule.js';

/** The rules of a page script. Their facts stand beside their code, so the bundle is asked. */
export function pageRulesOf(script: PageScript<ReaderApi>): Rule[] {
  const source = `${readBundle(script.name)};JSON.stringify(pageScript.default.describe())`;
  const described: RuleFacts[] = JSON.parse(runInNewContext(source));
  return described.map(facts => ({...facts, read: context => read(script, facts, context)}));
}

async function read(
  script: PageScript<ReaderApi>,
  {id, local}: RuleFacts,
  {page, pass, args, signal}: RuleContext,
): Promise<RuleResult> {
  const unseen: Unseen[] = [];
  const parts = page.documents.filter(({frame, shown}) => !frame || (local && shown));
  const outputs = await Promise.all(
    parts.map(async ({document, frame}) => {
      try {
        return await document.use(script, signal).run(pass, id, args);
      } catch (error) {
        // A frame that goes away, as adverts do, costs only itself.
        if (!frame || signal.aborted) throw error;
        unseen.push(unseenFrame(frame, error));
        return {violations: []};
      }
    }),
  );
  return {...outputs[0], ...joined(outputs), unseen};
}
