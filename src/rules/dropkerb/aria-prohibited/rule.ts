import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "A label or role description is prohibited on the element's role.",
  defect: 'aria-prohibited',
  act: ['kb1m8s'],
  slow: true,
} satisfies RuleMetadata;
