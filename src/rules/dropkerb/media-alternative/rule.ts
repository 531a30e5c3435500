import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A recording lacks a transcript, captions or a description.',
  defect: 'media-alternative',
  act: ['1ea59c', '1ec09b', 'c5a4ea'],
  slow: true,
  limitSeconds: 20,
  reasons: {
    audio: {defect: 'audio-transcript', act: ['2eb176', 'afb423', 'e7aa44']},
    captions: {defect: 'video-captions', act: ['ab4d13', 'eac66b', 'f51b46']},
    silent: {defect: 'video-silent-alternative', act: ['c3232f', 'd7ba54', 'ee13b5', 'fd26cf']},
    transcript: {defect: 'media-transcript', act: ['1a02b0']},
  },
} satisfies RuleMetadata;
