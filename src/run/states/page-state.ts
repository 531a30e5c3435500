import type {IndexedPage} from '../../browser/indexed-page.js';
import type {Recording} from '../../browser/seal/seal.js';
import type {Session} from '../../browser/session/session.js';
import type {Section} from '../../checkpoints/catalog.js';
import {interactionsOf, type Route} from '../../checkpoints/route.js';
import type {Checkpoint, StructureDiff} from '../../model/report/checkpoints.js';
import type {ReplayRecord, Unseen} from '../../model/report/results.js';
import type {Mark} from '../journey.js';
import type {StateKey} from '../reuse/keys.js';

/** What was read off a page at one moment. */
export interface Reading {
  survey: IndexedPage;
  url: string;
  title: string;
  section: Section | undefined;
  /** For the digest. */
  markup: string | undefined;
  /** For `reuse`. */
  key: StateKey | undefined;
  unseen: Unseen[];
  /** Why the page may not be the one that the job meant to test. */
  doubts: string[];
  /** The one among them that does not keep the page from being tested. */
  reservation: string | undefined;
  /** Says so if it is a login form that a visit was redirected to. */
  loginDoubt: string | undefined;
}

/** A page that shows a state without being the live one. */
export interface StandIn {
  session: Session;
  survey: IndexedPage;
  replay: ReplayRecord | undefined;
}

/** A state of a page that tests can be aimed at. */
export interface PageState extends Reading {
  /** What its test acts give as their `checkpoint`. */
  checkpointIndex: number | null;
  /** Its record, unless it is the page of a test act's own, or one in a job without checkpoints. */
  checkpoint: Checkpoint | undefined;
  route: Route;
  /** What answers a sealed replay of the route. */
  recording: Recording;
  /** It was read off the live page, and not off a stand-in. */
  isLive: boolean;
  /** Where the journey was at the time. */
  mark: Mark;
  /** Against the checkpoint before. */
  structure: StructureDiff | undefined;
  image: Buffer | undefined;
  /** The test acts that have been performed on it. */
  tests: number[];
  /** How often the page moved on by itself and had to be read again. */
  retakes: number;
  /** Shared by the tests that cannot have the live page. */
  standIn: StandIn | undefined;
  /** How many cited elements the pictures for the HTML report were taken for. */
  pictured: number | undefined;
}

export function newState(
  reading: Reading,
  place: Pick<PageState, 'route' | 'recording' | 'checkpointIndex' | 'mark' | 'standIn'>,
): PageState {
  return {
    ...reading,
    ...place,
    isLive: place.standIn === undefined,
    checkpoint: undefined,
    structure: undefined,
    image: undefined,
    tests: [],
    retakes: 0,
    pictured: undefined,
  };
}

/** The URL that a route asked for, if no interaction can have led elsewhere since. */
export function requestedUrlOf(route: Route): string | undefined {
  return interactionsOf(route).length > 0 ? undefined : route.url;
}
