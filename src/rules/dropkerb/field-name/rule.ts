import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The form field has no accessible name.',
  defect: 'field-name',
  act: ['e086e5'],
  slow: true,
} satisfies RuleMetadata;
