import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The html element has no lang attribute, or a blank one.',
  defect: 'page-language',
  act: ['b5c3f8'],
} satisfies RuleMetadata;
