import type {Response} from 'playwright';

/** The navigations of a flow that were redirected to a login form, which it did not then fill in. */
export class LoginRedirects {
  /** By the number of the navigation. */
  readonly #doubts = new Map<number, string>();
  /** The document in which a password was typed last. */
  #filledIn: Response | undefined;

  get doubts(): string[] {
    return [...this.#doubts.values()];
  }

  /** Given the form's document, a form that is being filled in is not held against the flow. */
  noteForm(navigation: number, doubt: string, document?: Response): void {
    if (!document || document !== this.#filledIn) this.#doubts.set(navigation, doubt);
  }

  notePassword(navigation: number, document: Response | undefined): void {
    this.#filledIn = document;
    this.#doubts.delete(navigation);
  }
}
