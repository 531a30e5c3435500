import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A key pressed on a tab sends focus to the wrong place.',
  defect: 'keyboard-pattern',
  relatedCriteria: ['2.1.1'],
  severities: [1],
  limitSeconds: 10,
} satisfies RuleMetadata;
