import {firstDisplayed} from './appearance.page.js';

/** By the markup that each framework gives its screen, whatever the language of the message. */
const errorScreens: Record<string, string> = {
  Vite: 'vite-error-overlay',
  webpack: '#webpack-dev-server-client-overlay',
  'Rsbuild or Rspack': 'rsbuild-error-overlay, #rspack-dev-server-client-overlay',
  React: '#react-refresh-overlay',
  'Next.js': 'h1.next-error-h1',
  Gatsby: 'gatsby-fast-refresh',
  Blazor: '#blazor-error-ui',
  Django: '#summary > .exception_value',
  Werkzeug: 'body > .debugger > .traceback',
  Rails: '#Application-Trace, #Application-Trace-0',
  Symfony: 'body > .exception-summary',
  Whoops: 'body > .Whoops.container',
  WordPress: 'body#error-page',
  PHP: 'table.xe-fatal-error, table.xe-uncaught-exception, table.xe-parse-error',
  'ASP.NET Core': 'body > #stackpage',
};
const anyErrorScreen = Object.values(errorScreens).join();

const challenges =
  '#challenge-form, #challenge-stage, #px-captcha, #anubis_challenge, .g-recaptcha, .h-captcha, ' +
  '.cf-turnstile, .geetest_holder, .smart-captcha, altcha-widget, ' +
  'iframe:is([src*=captcha i], [src*="challenges.cloudflare.com"]):not([src*="size=invisible"])';

export function errorScreen(): string | null {
  // Next.js keeps its portal on every page in development, with a dialog only after an error.
  const portal = document.querySelector('nextjs-portal')?.shadowRoot;
  if (portal && firstDisplayed('[data-nextjs-dialog]', portal)) return 'Next.js';
  if (!firstDisplayed(anyErrorScreen)) return null;
  return Object.entries(errorScreens).find(([, selector]) => firstDisplayed(selector))?.[0] ?? null;
}

/** Not so the widget of a form in the footer, or in a dialog that is closed. */
export function hasChallenge(): boolean {
  return firstDisplayed(`:is(${challenges}):not(footer *, aside *, nav *)`) !== undefined;
}
