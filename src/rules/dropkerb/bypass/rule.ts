import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'No heading, landmark, link or button gets past the content that linked pages repeat.',
  defect: 'bypass',
  act: ['cf77f2'],
  slow: true,
  limitSeconds: 45,
  partial: true,
  reasons: {
    collapse: {defect: 'bypass-collapse', act: ['3e12e1']},
    heading: {defect: 'bypass-heading', act: ['047fe0']},
    landmark: {defect: 'bypass-landmark', act: ['b40fd1']},
    link: {defect: 'bypass-link', act: ['ye5d6e']},
  },
} satisfies RuleMetadata;
