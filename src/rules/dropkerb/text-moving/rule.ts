import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The text moves or blinks for more than 5 seconds, and no control stops or hides it.',
  defect: 'content-moving',
  slow: true,
  limitSeconds: 45,
  partial: true,
} satisfies RuleMetadata;
