import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The text is in another language than its element's lang attribute says.",
  defect: 'language-wrong',
  act: ['off6ek'],
  slow: true,
  limitSeconds: 20,
  reasons: {page: {defect: 'page-language-wrong', act: ['ucwvc8']}},
} satisfies RuleMetadata;
