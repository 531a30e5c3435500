import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'aria-describedby is blank, or names an ID that no element or several have.',
  defect: 'aria-value',
  unreliable: true,
  relatedCriteria: ['1.3.1'],
  severities: [3],
  local: true,
} satisfies RuleMetadata;
