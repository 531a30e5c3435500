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

  /** Says false if that world has a script already. */
  async add(worldName: string, source: string): Promise<boolean> {
    if (this.#worlds.has(worldName)) return false;
    this.#worlds.add(worldName);
    await runInEachDocument(this.#protocol, worldName, source);
    return true;
  }
}

/** In the present documents at once, and in later ones before any script of their own. */
export async function runInEachDocument(
  protocol: CDPSession,
  worldName: string,
  source: string,
): Promise<void> {
  const script = {source, worldName, runImmediately: true};
  await protocol.send('Page.addScriptToEvaluateOnNewDocument', script);
}
