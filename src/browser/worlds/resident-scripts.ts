import type {CDPSession} from 'playwright';

/**
 * Leaves scripts with a tab that will show many pages, so that each of its later documents starts
 * with them. Sending an engine anew for every page costs about as much as setting it up.
 */
export class ResidentScripts {
  readonly #protocol: CDPSession;
  readonly #worlds = new Set<string>();

  constructor(protocol: CDPSession) {
    this.#protocol = protocol;
  }

  /** Runs the source in the present documents too. Says false if that world has a script already. */
  async add(worldName: string, source: string): Promise<boolean> {
    if (this.#worlds.has(worldName)) return false;
    this.#worlds.add(worldName);
    const script = {source, worldName, runImmediately: true};
    await this.#protocol.send('Page.addScriptToEvaluateOnNewDocument', script);
    return true;
  }
}
