import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "Does each label describe its field's purpose?",
  defect: 'label-review',
  act: ['cc0f0a'],
  slow: true,
} satisfies RuleMetadata;
