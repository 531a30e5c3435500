import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Links with the same text lead to different addresses.',
  defect: 'link-names-alike',
  unreliable: true,
  relatedCriteria: ['2.4.4'],
  summaryCites: {pathID: '/html/body'},
  limitSeconds: 20,
} satisfies RuleMetadata;
