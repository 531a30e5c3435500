import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Text is in capitals, perhaps needlessly.',
  defect: 'text-styled',
  severities: [0],
  uncertainty: 'judgement-required',
  limitSeconds: 30,
  local: true,
} satisfies RuleMetadata;
