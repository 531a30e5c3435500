import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The headers attribute names something other than another cell of the same table.',
  defect: 'table-headers-invalid',
  act: ['a25f45'],
  slow: true,
} satisfies RuleMetadata;
