import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'Inline links (0), list links (1), buttons (2) or headings of one level (3) differ in style.',
  defect: 'style-inconsistent',
  relatedCriteria: ['3.2.4'],
  severities: [0, 1, 2, 3],
  neverSummarised: true,
} satisfies RuleMetadata;
