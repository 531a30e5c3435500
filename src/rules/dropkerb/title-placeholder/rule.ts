import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The page's title is the one that its template came with.",
  defect: 'page-title-placeholder',
  act: ['c4a8a4'],
} satisfies RuleMetadata;
