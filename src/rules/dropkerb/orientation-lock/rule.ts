import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element makes a quarter turn when the device does, which undoes the turn.',
  defect: 'orientation-locked',
  act: ['b33eff'],
  slow: true,
  limitSeconds: 20,
  partial: true,
} satisfies RuleMetadata;
