import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The frame holds something that takes focus, and its negative tabindex keeps Tab out.',
  defect: 'frame-unfocusable',
  act: ['akn7bn'],
} satisfies RuleMetadata;
