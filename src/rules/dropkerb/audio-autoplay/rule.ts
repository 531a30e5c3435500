import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Sound plays by itself for more than 3 seconds, and no control stops it.',
  defect: 'audio-autoplay',
  act: ['80f0bf', 'aaa1bf', '4c31df'],
  slow: true,
  limitSeconds: 45,
  partial: true,
  reasons: {
    short: {defect: 'audio-brief', act: ['4c31df']},
    stoppable: {defect: 'audio-stoppable', act: ['aaa1bf']},
  },
} satisfies RuleMetadata;
