import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "A target's centre is under 24 px (3) or 44 px (2) from another's.",
  defect: 'target-size',
  unreliable: true,
  relatedCriteria: ['2.5.5'],
  severities: [2, 3],
} satisfies RuleMetadata;
