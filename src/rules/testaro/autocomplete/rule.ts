import {z} from 'zod';
import type {RuleMetadata} from '../../metadata.js';

const phrases = z.array(z.string().trim().min(1).toLowerCase()).default([]);
const phraseLists = z.strictObject({
  email: phrases,
  name: phrases,
  given: phrases,
  family: phrases,
});

export default {
  summary: 'A field for a name or an email address lacks its autocomplete token.',
  defect: 'autocomplete-missing',
  unreliable: true,
  local: true,
  arguments: {
    schema: z.tuple([phraseLists.nullish()]),
    usage: 'the phrases that mark each kind of field, in place of all the English ones',
    example: [{email: ['courriel'], name: ['nom complet'], given: ['prénom'], family: ['nom']}],
  },
} satisfies RuleMetadata;
