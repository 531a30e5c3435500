import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "An ARIA attribute is not supported by the element's role.",
  defect: 'aria-unsupported',
  act: ['5c01ea'],
  slow: true,
} satisfies RuleMetadata;
