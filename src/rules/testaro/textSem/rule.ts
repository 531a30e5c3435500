import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Text is marked up with i, b or small, which say little of its meaning.',
  defect: 'markup-obsolete',
  relatedCriteria: ['1.3.1'],
  severities: [0],
  local: true,
} satisfies RuleMetadata;
