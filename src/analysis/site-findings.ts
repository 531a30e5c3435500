import {groupBy} from '../model/collections.js';
import type {A11yPolicy} from '../model/job/quality.js';
import type {Finding, Impact} from '../model/report/findings.js';
import type {Report} from '../model/report/report.js';
import type {Example} from '../model/report/site.js';
import {spotFinder} from '../model/view/spots.js';
import {clip} from '../model/wording.js';
import {mostImportantFirst} from './findings.js';
import {measure, rankOf} from './standing.js';

interface Visit {
  /** A position in the report's `pages`. */
  page: number;
  /** The folder of the page's report, as a prefix of paths. */
  folder: string;
  isNewPage: boolean;
}

/** A finding on one page. */
interface Sighting extends Visit {
  finding: Finding;
  rank: number;
  /** The page was tested before, and did not have it. */
  isNews: boolean;
  spot: Example['spot'];
}

/** One fault in one component, on all the pages that have it. */
interface Group {
  id: string;
  rank: number;
  impact: Impact;
  /** Absent once the report is full. The group is still counted. */
  listed?: Listing;
}

interface Listing {
  example: Finding;
  /** Lower is a better example. */
  merit: string;
  pages: number[];
  /** The pages that were tested before and did not have it. */
  newOn: number[];
  persists: boolean;
}

/** Twice as many are listed if they count or are new. More would make report.json unreadable. */
const mostListed = 50_000;

/** Groups the findings of a job's pages. It keeps one example of each, and the pages' numbers. */
export class SiteFindings {
  readonly #policy: A11yPolicy;
  readonly #groups = new Map<string, Group>();
  #listedCount = 0;

  constructor(policy: A11yPolicy) {
    this.#policy = policy;
  }

  add(report: Report, visit: Visit): void {
    const spotOf = spotFinder(report);
    for (const [id, repeats] of groupBy(report.findings, ({sharedId}) => sharedId)) {
      const {finding, rank} = repeats
        .map(finding => ({finding, rank: rankOf(finding, this.#policy)}))
        .reduce((one, other) => (other.rank < one.rank ? other : one));
      const group = this.#groups.get(id) ?? {id, rank, impact: finding.impact};
      this.#groups.set(id, group);
      group.rank = Math.min(group.rank, rank);
      const isNews = finding.state === 'new' && !visit.isNewPage;
      const room = rank === 0 || isNews ? 2 * mostListed : mostListed;
      if (!group.listed && this.#listedCount >= room) continue;
      this.#list(group, {...visit, finding, rank, isNews, spot: spotOf(finding)}, report);
    }
  }

  has(id: string): boolean {
    return this.#groups.has(id);
  }

  measure(): ReturnType<typeof measure> {
    const {measurements, evidence} = measure(this.#groups.values(), this.#policy);
    return {measurements, evidence: evidence.filter(id => this.#groups.get(id)?.listed).sort()};
  }

  list(): {findings: Finding[]; omitted: number} {
    const findings = [...this.#groups.values()].flatMap(({listed}) =>
      listed ? toFinding(listed) : [],
    );
    return {findings: mostImportantFirst(findings), omitted: this.#groups.size - findings.length};
  }

  #list(group: Group, sighting: Sighting, report: Report): void {
    const {finding, rank, isNews, spot, page} = sighting;
    const hasPicture = typeof spot === 'object';
    // The address comes last, so that the example does not depend on which page ended first.
    const merit = `${rank}${Number(!isNews)}${Number(!hasPicture)}${finding.url}`;
    const example = (): Finding => exampleOf(sighting, report);
    if (!group.listed) this.#listedCount++;
    group.listed ??= {example: example(), merit, pages: [], newOn: [], persists: false};
    const {listed} = group;
    if (merit < listed.merit) Object.assign(listed, {example: example(), merit});
    listed.pages.push(page);
    if (isNews) listed.newOn.push(page);
    listed.persists ||= finding.state === 'persisting';
  }
}

function toFinding({example, pages, newOn, persists}: Listing): Finding {
  const {newBecause, ...finding} = example;
  if (persists && newOn.length === 0) return {...finding, state: 'persisting', pages};
  return {
    ...finding,
    state: 'new',
    ...(newBecause && {newBecause}),
    pages,
    ...(persists && {newOn}),
  };
}

function exampleOf({finding, page, folder, spot}: Sighting, report: Report): Finding {
  const {catalogIndex = '', ...rest} = finding;
  const {startTag = '', text = ''} = report.catalog?.[catalogIndex] ?? {};
  return {
    ...rest,
    id: finding.sharedId,
    engines: finding.engines.map(engine => ({...engine, what: clip(engine.what, 400)})),
    example: {
      page,
      place: report.checkpoints?.[finding.checkpoint ?? -1]?.name ?? '',
      startTag: clip(startTag, 600),
      text: clip(text, 160),
      spot:
        typeof spot === 'string'
          ? spot
          : {box: spot.box, picture: {...spot.picture, path: folder + spot.picture.path}},
    },
  };
}
