import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A radio button is not in a fieldset with a legend and with just its own group.',
  defect: 'group-missing',
  unreliable: true,
  relatedCriteria: ['3.3.2'],
} satisfies RuleMetadata;
