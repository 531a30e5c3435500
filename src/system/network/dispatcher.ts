import {Agent, type Dispatcher, ProxyAgent} from 'undici';
import {type ConnectionPlan, patientConnection} from './resolve.js';

/** For Node's own requests. It serves one host, so its caller follows no redirect with it. */
export function dispatcherFor(
  plan: ConnectionPlan | {proxy?: undefined},
  trustsAnyCertificate = false,
): Dispatcher {
  const {proxy, ...direct} = plan;
  const tls = {rejectUnauthorized: !trustsAnyCertificate};
  return proxy
    ? new ProxyAgent({uri: proxy, requestTls: tls, proxyTunnel: false})
    : new Agent({connect: {...tls, ...direct, ...patientConnection}});
}
