import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The lang attribute does not start with a registered language code.',
  defect: 'language-invalid',
  act: ['de46e4'],
  slow: true,
  limitSeconds: 20,
  reasons: {page: {defect: 'page-language-invalid', act: ['bf051a']}},
} satisfies RuleMetadata;
