import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Tab misses an element that should take focus, or reaches one that should not.',
  defect: 'tab-order',
  unreliable: true,
  relatedCriteria: ['2.4.3'],
  summaryCites: {pathID: '/html/body'},
  limitSeconds: 10,
} satisfies RuleMetadata;
