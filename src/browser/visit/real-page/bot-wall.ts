import {type Outline, weights} from '../../../model/outline.js';

interface DocumentResponse {
  url: string;
  /** The URL that was asked for, if the server redirected it. */
  redirected: string | undefined;
  headers: Record<string, string>;
}

/** The titles of the common services' challenge pages, which may come with status 200. */
const wallTitle =
  /^(just a moment|attention required!? \| cloudflare|access denied|access to this page has been denied|pardon our interruption|checking your browser|are you a (robot|human)|human verification|robot check|verify(ing)? (that )?you are human|making sure you're not a bot|ddos-guard|vercel security checkpoint)\W*$/i;
const demand =
  /(solve|complete|enter) (this|the) captcha|(you are|you're|i am|i'm) (not a (ro)?bot|(a )?human)|unusual traffic|kein roboter|pas un robot|no (eres|soy|es) un robot|não (é|sou) um robô|non (sei|sono) un robot|не робот|ロボットでは|人机验证|로봇이 아/i;
const captcha = /captcha|капча/i;

/** Whether a page is a check for robots, and not one that mentions or contains such a check. */
export function isBotWall(outline: Outline, {url, redirected, headers}: DocumentResponse): boolean {
  if (headers['cf-mitigated'] === 'challenge' || 'x-amzn-waf-action' in headers) return true;
  const {title, headings, lines, weight, media, fields, hasChallenge} = outline;
  const textWeight = lines.join('').length;
  if (textWeight >= weights.full || fields > 1) return false;
  if (wallTitle.test(title.trim())) return true;
  // Whoever asks for a captcha by its address means to test it.
  if (captcha.test(redirected ?? url)) return false;
  if (captcha.test(url)) return true;
  if (hasChallenge && fields === 0) return textWeight < weights.small;
  const isNamed = captcha.test([title, ...headings].join());
  const demands = demand.test([title, ...headings, ...lines].join(' '));
  if (isNamed && fields === 1 && (media > 0 || hasChallenge)) return textWeight < weights.small;
  return demands && (demand.test([title, ...headings].join()) || isNamed) && weight < weights.small;
}
