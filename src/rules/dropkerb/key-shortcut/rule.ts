import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A letter, digit or sign acts by itself anywhere on the page, and cannot be turned off.',
  defect: 'key-shortcut',
  act: ['ffbc54'],
  slow: true,
  limitSeconds: 45,
  partial: true,
} satisfies RuleMetadata;
