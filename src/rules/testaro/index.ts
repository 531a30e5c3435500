import {Fault} from '../../model/errors.js';
import {metadata} from '../generated/testaro-metadata.js';
import {steps} from '../generated/testaro-steps.js';
import {type Rule, ruleSetOf} from '../rule-set.js';

/** Testaro runs its rules in the order of their IDs, but these last. `stopOnFail` depends on that. */
const last = `motion dupAtt autocomplete phOnly buttonMenu elements focAll focAndOp focInd focVis
  hover hovInd tabNav textNodes`.split(/\s+/);

export const testaroRules: Rule[] = ruleSetOf('testaro', metadata, steps).sort(
  (one, other) => last.indexOf(one.id) - last.indexOf(other.id) || (one.id < other.id ? -1 : 1),
);

/** The rules that an act's `rules` asks for. */
export function chooseRules(choice: string[] | undefined): Rule[] {
  const defaults = testaroRules.filter(({optional}) => !optional);
  if (!choice?.length) return defaults;
  const [mode, ...ids] = choice;
  if ((mode !== 'y' && mode !== 'n') || ids.length === 0) {
    throw new Fault(
      'prevented',
      '"rules" must be "y" and the only rules to run, or "n" and the rules to skip, as in ["n", "hover"].',
    );
  }
  const unknown = ids.filter(id => !Object.hasOwn(metadata, id));
  if (unknown.length > 0) {
    throw new Fault(
      'prevented',
      `The testaro engine has no rule ${unknown.join(', ')}. docs/rules.md lists its rules.`,
    );
  }
  return mode === 'y'
    ? testaroRules.filter(({id}) => ids.includes(id))
    : defaults.filter(({id}) => !ids.includes(id));
}

export function checkArguments({id, arguments: signature}: Rule, given: unknown[] = []): unknown[] {
  if (!signature) return [];
  const {data} = signature.schema.safeParse(given);
  if (data) return data;
  const example = `"args": {"${id}": ${JSON.stringify(signature.example)}}`;
  throw new Fault(
    'prevented',
    `The arguments of ${id} must be: ${signature.usage}. Example: ${example}`,
  );
}
