import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link has one of the obsolete attributes charset, coords, name, rev and shape.',
  defect: 'markup-obsolete',
  severities: [1],
  local: true,
} satisfies RuleMetadata;
