import {isPasswordField} from '../model/credentials.js';
import {placeholderOf} from '../model/placeholder.js';

const placeholder = /^__[A-Z][A-Z0-9_]*__$/;

/** Keeps the passwords that were typed during a recording out of the job that is made from it. */
export class PasswordMasker {
  readonly #names = new Map<string, string>();

  /** What to type for a value: a placeholder, if the field's selectors show it to be a password. */
  conceal(value: string, selectors: string[]): string {
    const isNew = value !== '' && !placeholder.test(value) && !this.#names.has(value);
    if (isNew && isPasswordField(selectors)) {
      this.#names.set(value, `PASSWORD${this.#names.size === 0 ? '' : this.#names.size + 1}`);
    }
    const name = this.#names.get(value);
    return name ? placeholderOf(name) : value;
  }

  warnings(origin: string): string[] {
    return [...this.#names.values()].map(
      name =>
        `A password was replaced with __${name}__. Set the variable ${name} to it, and add ` +
        `${name}@${origin} to DROPKERB_SECRETS. The recording itself still holds the password.`,
    );
  }
}
