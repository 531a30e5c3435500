import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The control's accessible name does not hold its visible text.",
  defect: 'label-not-in-name',
  act: ['2ee8b8'],
} satisfies RuleMetadata;
