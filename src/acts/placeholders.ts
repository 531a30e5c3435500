import type {Settings} from '../model/settings.js';

export type Filling = {text: string} | {error: string; message: string};

const placeholder = /__([A-Z][A-Z0-9_]*?)__/;

/** The name in a text's first placeholder. */
export function placeholderIn(text: string): string | undefined {
  return placeholder.exec(text)?.[1];
}

/** Puts a secret in place of the first placeholder, if the operator allows it on this origin. */
export function fillPlaceholder(what: string, origin: string, {secrets}: Settings): Filling {
  const name = placeholderIn(what);
  if (!name) return {text: what};
  const secret = secrets.find(listed => listed.name === name);
  if (!secret?.origins.includes(origin)) {
    const message = `${name} may not be used on ${origin}. To allow it, add ${name}@${origin} to DROPKERB_SECRETS.`;
    return {error: 'forbiddenVariable', message};
  }
  const {value} = secret;
  if (!value) return {error: 'unsetVariable', message: `The variable ${name} is not set.`};
  return {text: what.replace(placeholder, () => value)};
}
