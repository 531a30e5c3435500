import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "Does each link's name, by itself, say where it leads?",
  defect: 'link-alone-review',
  act: ['aizyf1'],
  slow: true,
} satisfies RuleMetadata;
