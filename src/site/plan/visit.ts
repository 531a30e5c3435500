// What passes between the plan of a crawl and whoever visits its pages. It is all plain JSON.
import * as z from 'zod';
import {actions} from '../../model/links/link-action.js';

export interface Visit {
  url: string;
  /** Whether the job or its sitemap names the page, so that it must be reached. */
  named: boolean;
  /** The job itself names it, so it may redirect anywhere. */
  own?: boolean | undefined;
  /** Test the page wherever on its site it leads, since that place cannot be visited by itself. */
  followsRedirect: boolean;
}

const url = z.string().refine(text => URL.canParse(text));
const link = z.object({url, action: z.enum(actions).optional(), binding: z.boolean().optional()});

export const outcome = z.discriminatedUnion('kind', [
  // The page has a report, whatever its verdict. `url` is where its links were read.
  z.object({kind: z.literal('reported'), url, links: z.array(link)}),
  z.object({kind: z.literal('moved'), to: url}),
  z.object({kind: z.literal('not-html')}),
  z.object({kind: z.literal('dead-link'), cause: z.string()}),
  // `forbidden` is a 403, which a site also gives to a visitor whom it has shut out.
  z.object({kind: z.literal('login'), cause: z.string(), forbidden: z.boolean().optional()}),
  // It should have a report, and has none.
  z.object({kind: z.literal('untested'), cause: z.string()}),
]);

export type CrawlLink = z.infer<typeof link>;
export type VisitOutcome = z.infer<typeof outcome>;
