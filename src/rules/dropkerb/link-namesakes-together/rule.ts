import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Links with one name and one context lead to different addresses.',
  defect: 'link-names-alike-together',
  act: ['fd3a94'],
  slow: true,
} satisfies RuleMetadata;
