import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Does the name of each image describe it?',
  defect: 'image-name-review',
  act: ['qt1vmo'],
  slow: true,
} satisfies RuleMetadata;
