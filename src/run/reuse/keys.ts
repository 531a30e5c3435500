import {type IndexedPage, shownDocuments} from '../../browser/indexed-page.js';
import type {Job} from '../../model/job/job.js';
import type {ReportedTest} from '../../model/report/report.js';
import {shortHash} from '../../system/names.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from '../states/page-state.js';

/** What stands for a state of a page from run to run. */
export interface StateKey {
  /** Of what its documents hold. */
  documents: string;
  /** Of that, and of all else that goes into showing them. */
  whole: string;
}

const keyLength = 40;

/** Gives nothing in a job without `reuse`, or if something that the page shows cannot be read. */
export async function stateKeyOf(ledger: Ledger, page: IndexedPage): Promise<StateKey | undefined> {
  const {resources, browserVersion, choice} = page.tab.session;
  if (!resources || page.unseen.length > 0) return undefined;
  const [documents, loaded] = await Promise.all([
    documentsKeyOf(ledger, page),
    page.tab.call('resources', () => resources.list()).catch(() => undefined),
  ]);
  if (documents === undefined || loaded === undefined) return undefined;
  // The boxes answer for what no file shows, such as this machine's fonts.
  const boxes = page.documents.map(({index}) => index.rows.map(([, , , , , box]) => box));
  const browser = [choice, browserVersion, process.platform];
  return {documents, whole: keyOf(ledger, [documents, loaded, boxes, browser, setUpOf(ledger)])};
}

export async function documentsKeyOf(
  ledger: Ledger,
  page: IndexedPage,
): Promise<string | undefined> {
  const inputs = await Promise.all(
    shownDocuments(page).map(({document}) =>
      document
        .core()
        .renderingInputs()
        .catch(() => undefined),
    ),
  );
  return inputs.includes(undefined) ? undefined : keyOf(ledger, inputs);
}

/** Gives nothing for a test whose result depends on more than the state and the job. */
export function testKeyOf(
  ledger: Ledger,
  index: number,
  state: PageState,
  engineVersion: string,
): string | undefined {
  const actAt = (position: number): ReportedTest => ledger.report.acts[position] as ReportedTest;
  const act = actAt(index);
  const inSameBrowser = [undefined, state.route.browserID].includes(act.launch?.browserID);
  if (!state.key || !inSameBrowser || !onlyLooks(act, ledger.job)) return undefined;
  // Some engines build on those before them, and a scope on the checkpoint before.
  const earlier = state.tests.map(position => actAt(position).data?.reuseKey);
  const scope = act.scope === 'changed' ? state.structure : undefined;
  const place = act.implied ? act.which : index;
  return keyOf(ledger, [state.key.whole, place, engineVersion, earlier, scope]);
}

/** Not so a service, which may change, nor our slow rules, which watch a page and open others. */
function onlyLooks({which, implied}: ReportedTest, {engines}: Job): boolean {
  if (which === 'dropkerb') return implied === true && engines !== 'all';
  return !['wave', 'nuVal', 'testaro'].includes(which);
}

/** The whole job, so that no setting can be forgotten, less what differs from night to night. */
function setUpOf({report, visitor, job, context}: Ledger): unknown {
  const {id, what, sources, waivers, creationTimeStamp, executionTimeStamp, ...settings} = {
    ...visitor.publicJob,
    target: job.target,
    urls: undefined,
  };
  return [settings, context.settings.jobDefaults, report.run.versions.dropkerb];
}

/** Secrets are left out, so that a key in a report is no help in guessing them. */
function keyOf({browsing}: Ledger, inputs: unknown[]): string {
  return shortHash(JSON.stringify(browsing.redactor.data(inputs)), keyLength);
}
