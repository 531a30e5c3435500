import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Links with one name lead to different addresses.',
  defect: 'link-names-alike',
  act: ['b20e66'],
  slow: true,
} satisfies RuleMetadata;
