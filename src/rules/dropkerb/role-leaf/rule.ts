import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The element's role hides its children, and one of them takes focus.",
  defect: 'controls-nested',
  act: ['307n5z'],
  slow: true,
} satisfies RuleMetadata;
