import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "Neither the link's name nor any context says where it leads.",
  defect: 'link-unexplained',
  act: ['5effbb'],
  slow: true,
} satisfies RuleMetadata;
