import type {BrowserContext} from 'playwright';
import {isToken} from '../../model/credentials.js';
import type {Browsing} from './browsing.js';

const shortestToken = 8;

/** A page's script may keep a token in memory alone, and then only its requests' headers show it. */
export function learnSentTokens(context: BrowserContext, {redactor}: Browsing): void {
  context.on('request', request => {
    if (!['fetch', 'xhr'].includes(request.resourceType())) return;
    for (const [name, header] of Object.entries(request.headers())) {
      const value = name.endsWith('authorization') ? header.replace(/^\w+ /, '') : header;
      if (value.length >= shortestToken && isToken(name, value)) redactor.learnTokens([value]);
    }
  });
}
