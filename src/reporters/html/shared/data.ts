import {sumBy} from '../../../model/collections.js';
import type {EngineId} from '../../../model/engines.js';
import type {Area, NoPicture} from '../../../model/report/example.js';
import type {Finding, Impact} from '../../../model/report/findings.js';
import type {PageEntry} from '../../../model/report/site.js';
import type {Standing} from '../../../model/report/standing.js';
import type {Status} from './status.js';

/** A picture of part of a page. `href` has been checked and encoded. */
export interface ViewPicture extends Area {
  href: string;
}

/** Where an element is in one of `pictures`. */
export interface PictureRef {
  picture: number;
  box: Area;
}

export interface Criterion {
  /** Such as `1.1.1 Non-text Content`. */
  label: string;
  href?: string | undefined;
}

/** One finding, at all the checkpoints that show it. */
export interface ViewFinding extends Pick<Finding, 'id' | 'impact' | 'outcome' | 'waived'> {
  /** Absent in a series' first run, in which it would say nothing. */
  state?: Finding['state'] | undefined;
  newBecause?: Finding['newBecause'];
  /** In a site's report: positions in `pages`, that of the example first. */
  pages?: number[] | undefined;
  newOn?: number[] | undefined;
  selector: string;
  markup: string;
  text: string;
  /** Positions in `places`. */
  places: number[];
  /** Positions in `messages`. */
  messages: number[];
  spot: PictureRef | NoPicture;
}

export interface ViewGroup extends Pick<Finding, 'title' | 'help' | 'level'> {
  standing: Standing;
  impact: Impact;
  /** Positions in `criteria`. */
  criteria: number[];
  findings: ViewFinding[];
}

export interface ViewPage extends Pick<PageEntry, 'title' | 'findings'> {
  address: string;
  /** Its own report. This has been checked and encoded. */
  href: string | undefined;
  status: Status;
  reason: string;
}

/** What `report.html` holds for its script. Whatever repeats is stored once and cited by position. */
export interface ViewData {
  groups: ViewGroup[];
  headings: Record<Standing, {title: string; note: string}>;
  places: string[];
  messages: {tool: EngineId; ruleID: string; what: string}[];
  criteria: Criterion[];
  pictures: ViewPicture[];
  pages: ViewPage[];
  /** There is a previous run to compare with. */
  hasPast: boolean;
}

export function countFindings(groups: {findings: unknown[]}[]): number {
  return sumBy(groups, ({findings}) => findings.length);
}

/** How often the findings occur, counting each page that has one. */
export function countOccurrences(findings: {pages?: number[] | undefined}[]): number {
  return sumBy(findings, ({pages}) => pages?.length ?? 1);
}

/** On how many of a site's pages the findings are; 0 for a single page's. */
export function countPages(findings: {pages?: number[] | undefined}[]): number {
  return new Set(findings.flatMap(({pages = []}) => pages)).size;
}
