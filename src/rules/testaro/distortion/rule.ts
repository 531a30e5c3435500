import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A transform scales, rotates or skews the element, or is 3D.',
  defect: 'text-distorted',
  severities: [0],
  local: true,
} satisfies RuleMetadata;
