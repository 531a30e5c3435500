import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The text keeps changing by itself, and no control pauses, stops or hides it.',
  defect: 'text-updating',
  act: ['efbfc7'],
  slow: true,
  limitSeconds: 45,
  partial: true,
} satisfies RuleMetadata;
