import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "The image's text alternative is a file name or a placeholder.",
  defect: 'image-name-unhelpful',
  act: ['qt1vmo'],
} satisfies RuleMetadata;
