import type {EngineTask, SealedPageOptions} from '../engine.js';

/** The session that the act asks for, where it differs from the job's. */
export async function specialSession({
  act,
  browsing,
  target,
}: EngineTask<'qualWeb'>): Promise<SealedPageOptions | undefined> {
  const {qualWebAdBlock, qualWebStealth} = browsing.settings.jobDefaults;
  const stealth = act.stealth ?? qualWebStealth;
  if (act.adBlock ?? qualWebAdBlock) return {stealth, blocks: await advertsOn(target.url)};
  const differs = stealth !== undefined && stealth !== (browsing.job.stealth ?? true);
  return differs ? {stealth} : undefined;
}

/** Tells a page's requests to advertisers, whose own sites must still load. */
export async function advertsOn(pageUrl: string): Promise<(request: URL) => boolean> {
  const {getEntity} = (await import('third-party-web/nostats-subset.js')).default;
  const owner = getEntity(pageUrl);
  return ({href}) => {
    const entity = getEntity(href);
    return entity !== owner && entity?.category === 'ad';
  };
}
