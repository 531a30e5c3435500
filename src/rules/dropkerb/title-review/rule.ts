import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Does the title describe the page?',
  defect: 'title-review',
  act: ['c4a8a4'],
  slow: true,
} satisfies RuleMetadata;
