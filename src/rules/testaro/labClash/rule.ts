import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A control has two or more of aria-label, aria-labelledby and a label element.',
  defect: 'label-competing',
  relatedCriteria: ['2.5.3', '4.1.2'],
} satisfies RuleMetadata;
