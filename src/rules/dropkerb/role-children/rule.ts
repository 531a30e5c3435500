import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element owns something that its role has no place for.',
  defect: 'aria-children',
  act: ['bc4a75'],
  slow: true,
} satisfies RuleMetadata;
