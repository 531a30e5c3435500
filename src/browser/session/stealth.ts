import type {CDPSession} from 'playwright';

/** Headless Chromium names itself in its client hints, whatever its user agent says. */
export async function hideHeadlessBrand(
  session: CDPSession,
  {userAgent, locale}: {userAgent?: string; locale?: string},
): Promise<void> {
  const major = userAgent && /Chrome\/(\d+)/.exec(userAgent)?.[1];
  if (!major) return;
  const platforms = {Android: 'Android', Windows: 'Windows', Macintosh: 'macOS'};
  const platform = Object.entries(platforms).find(([word]) => userAgent.includes(word))?.[1];
  await session.send('Emulation.setUserAgentOverride', {
    userAgent,
    acceptLanguage: locale,
    userAgentMetadata: {
      brands: [
        {brand: 'Chromium', version: major},
        {brand: 'Google Chrome', version: major},
        {brand: 'Not_A Brand', version: '24'},
      ],
      platform: platform ?? 'Linux',
      platformVersion: '',
      architecture: '',
      model: '',
      mobile: userAgent.includes('Mobile'),
    },
  });
}
