import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The link's name, by itself, says nothing of where it leads.",
  defect: 'link-text-vague',
  act: ['aizyf1'],
  slow: true,
} satisfies RuleMetadata;
