import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "Gives the page's title.",
  relatedCriteria: ['2.4.2'],
  optional: true,
} satisfies RuleMetadata;
