import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A visible a element has no href.',
  defect: 'anchor-without-href',
  relatedCriteria: ['2.1.1', '4.1.2'],
  local: true,
} satisfies RuleMetadata;
