import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Text is smaller than 11 px.',
  defect: 'text-tiny',
  relatedCriteria: ['1.4.4'],
  local: true,
} satisfies RuleMetadata;
