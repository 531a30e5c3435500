import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The autocomplete attribute does not name a purpose as HTML defines them.',
  defect: 'autocomplete',
  act: ['73f2c2'],
} satisfies RuleMetadata;
