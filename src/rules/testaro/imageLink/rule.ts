import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link leads to an image file.',
  defect: 'link-to-image',
  relatedCriteria: ['1.1.1'],
  severities: [0],
  local: true,
} satisfies RuleMetadata;
