import type {LaunchOptions} from 'playwright';
import type {BrowserId} from '../../model/job/fields.js';
import type {Settings} from '../../model/settings.js';
import {egressProxyOf} from './egress-proxy.js';
import {lazyServer} from './listen.js';

type ProxyOptions = Pick<LaunchOptions, 'proxy' | 'firefoxUserPrefs'> & {args: string[]};

/** A proxy that hangs up on everyone. Its port is held, so that nothing else can listen there. */
const offlinePort = lazyServer(socket => socket.destroy());
const loopback = ['localhost', '.localhost', '127.0.0.1', '127.0.0.0/8', '[::1]'];

/**
 * What sends all of a browser's traffic through the egress proxy, but for loopback where that is allowed.
 * That of an offline browser goes nowhere.
 */
export async function proxyOptions(
  {id, offline}: {id: BrowserId; offline?: boolean | undefined},
  settings: Settings,
): Promise<ProxyOptions> {
  const port = await (offline ? offlinePort() : egressProxyOf(settings).port());
  // Left to itself, Chromium goes straight to loopback and to link-local addresses.
  const bypass = [
    ...(id === 'chromium' ? ['<-loopback>'] : []),
    ...(settings.publicOnly || offline ? [] : loopback),
  ];
  const proxy = {server: `http://127.0.0.1:${port}`, bypass: bypass.join()};
  if (id === 'chromium') {
    // WebRTC's UDP would pass by any proxy. The headless shell and Chrome name the switch differently.
    const noUdp = 'webrtc-ip-handling-policy=disable_non_proxied_udp';
    return {proxy, args: [`--force-${noUdp}`, `--${noUdp}`]};
  }
  if (id === 'webkit') return {proxy, args: []};
  const firefoxUserPrefs = {
    // For a stock Firefox, Playwright sets only the proxy of plain HTTP.
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.allow_hijacking_localhost': true,
    'network.proxy.failover_direct': false,
    'media.peerconnection.ice.proxy_only': true,
  };
  return {proxy, firefoxUserPrefs, args: []};
}
