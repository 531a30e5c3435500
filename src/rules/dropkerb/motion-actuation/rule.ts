import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Moving the device changes the page, and no control does the same or turns that off.',
  defect: 'motion-actuation',
  act: ['7677a9'],
  slow: true,
  limitSeconds: 45,
  partial: true,
  reasons: {switch: {defect: 'motion-always-on', act: ['c249d5']}},
} satisfies RuleMetadata;
