import type {PageScript} from '../../browser/worlds/page-script.js';
import type {RemoteApi} from './api.page.js';

export const remoteScript: PageScript<RemoteApi> = {name: 'remote'};
