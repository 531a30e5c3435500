import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The page refreshes or redirects after a delay.',
  defect: 'page-refresh-delayed',
  act: ['bisz58'],
  slow: true,
} satisfies RuleMetadata;
