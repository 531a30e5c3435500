import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "A section's first heading is of a lower rank than a later one.",
  defect: 'heading-section-order',
  relatedCriteria: ['1.3.1'],
  severities: [0],
} satisfies RuleMetadata;
