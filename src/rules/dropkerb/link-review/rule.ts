import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "Does each link's name, with its context, say where it leads?",
  defect: 'link-review',
  act: ['5effbb'],
  slow: true,
} satisfies RuleMetadata;
