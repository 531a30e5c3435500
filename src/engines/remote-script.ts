import type {PageScript} from '../browser/worlds/page-script.js';
import type {RemoteApi} from '../model/page/remote-api.js';

export const remoteScript: PageScript<RemoteApi> = {name: 'remote'};
