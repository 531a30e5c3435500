import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The page refreshes or redirects after a delay of up to 20 hours.',
  defect: 'page-refresh',
  act: ['bc659a'],
} satisfies RuleMetadata;
