import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "An image's alt text is a URL or a file name.",
  defect: 'image-name-unhelpful',
  unreliable: true,
  severities: [1],
  local: true,
} satisfies RuleMetadata;
