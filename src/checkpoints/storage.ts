import type {StorageState} from '../browser/session/context-setup.js';
import type {Session} from '../browser/session/session.js';

/** The cookies and storage that a visitor brings to a navigation. */
export interface StorageSnapshot {
  storageState: StorageState;
  /** Playwright's storage state leaves it out. */
  sessionStorage: {origin: string; items: {name: string; value: string}[]} | undefined;
}

export async function snapshotStorage({tab, context}: Session): Promise<StorageSnapshot> {
  const storageState = await tab.call('storage', () => context.storageState({indexedDB: true}));
  const found = await tab.document
    .core()
    .sessionItems()
    .catch(() => undefined);
  const items = (found?.items ?? []).map(([name, value]) => ({name, value}));
  return {storageState, sessionStorage: found && {origin: found.origin, items}};
}

/** Fills `sessionStorage` for the next visit, and returns the function that stops doing so. */
export async function restoreSessionStorage(
  {tab}: Session,
  storage: StorageSnapshot | undefined,
): Promise<(() => Promise<void>) | undefined> {
  if (!storage?.sessionStorage?.items.length) return undefined;
  const {origin, items} = storage.sessionStorage;
  const content = `if (origin === ${JSON.stringify(origin)} && sessionStorage.length === 0)
    for (const {name, value} of ${JSON.stringify(items)}) sessionStorage.setItem(name, value)`;
  const script = await tab.call('storage', page => page.addInitScript({content}));
  return () => tab.call('storage', () => script.dispose());
}
