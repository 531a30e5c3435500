import {textOf} from '../../../dom/elements.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {pause} from '../../../dom/timing.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {allElements} from '../../../dom/walk.page.js';
import {doubt} from '../../checks.page.js';
import type {RuleOutput, Timed, Violation} from '../../output.page.js';
import {located} from '../../script.page.js';
import {isEnglish} from '../shared/english.page.js';
import {linksHome} from '../shared/home-links.page.js';
import {hasLettering} from './lettering.page.js';

type ImageJudgement = Omit<Violation, 'element'> | undefined;

const leastWidthPx = 40;
const mostSidePx = 800;
const loadMs = 2000;
/** WCAG exempts these. */
const exempt = /logo|brand|wordmark|screen.?shot/i;
const logoDoubt = doubt('The image holds words. Is it a logo, or could they be real text?');
const drawing = 'path, circle, ellipse, line, polygon, polyline, image, use';

/** What is left out includes the images that could not be read. */
export async function judgeImages(ms: number): Promise<Timed<RuleOutput>> {
  const end = performance.now() + ms;
  const verdicts = new Map<string, ImageJudgement>();
  const violations: Violation<Element>[] = [];
  let leftOut = 0;
  const images = shownImages();
  notePlaces(images.map(([element]) => element));
  for (const [element, url] of images) {
    if (!verdicts.has(url) && performance.now() < end) {
      // The pixels of another origin's image may not be read.
      await Promise.race([
        judge(url).then(verdict => verdicts.set(url, verdict)),
        pause(loadMs * 2),
      ]).catch(() => {});
    }
    if (!verdicts.has(url)) leftOut++;
    const verdict = verdicts.get(url);
    const shown = present(element) ?? element;
    if (!verdict || (verdict.uncertainty && linksHome(shown))) continue;
    violations.push({element, ...(mayBeLogo(shown) && logoDoubt), ...verdict});
  }
  return {...located({violations}), leftOut};
}

/** Only an English name would have told us that it is one. */
function mayBeLogo(image: Element): boolean {
  return linksHome(image) || image.closest('header, [role=banner]') !== null || !isEnglish(image);
}

function shownImages(): [Element, string][] {
  return allElements().flatMap((element): [Element, string][] => {
    const url = sourceOf(element);
    if (!url || !isInSight(element) || element.getBoundingClientRect().width < leastWidthPx)
      return [];
    const clues = ['alt', 'aria-label', 'title', 'class', 'id'].map(name =>
      element.getAttribute(name),
    );
    return exempt.test([url.startsWith('data:') ? '' : url, ...clues].join())
      ? []
      : [[element, url]];
  });
}

function sourceOf(element: Element): string | undefined {
  if (element instanceof HTMLImageElement)
    return element.naturalWidth > 0 ? element.currentSrc : undefined;
  if (element instanceof HTMLInputElement && element.type === 'image') return element.src;
  if (element instanceof HTMLObjectElement) return element.data;
  if (element instanceof SVGImageElement)
    return URL.parse(element.href.baseVal, document.baseURI)?.href;
  return /url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
}

async function judge(url: string): Promise<ImageJudgement> {
  const words = /^data:image\/svg|\.svg($|[?#])/i.test(url)
    ? await wordsOfSvg(url).catch(() => undefined)
    : undefined;
  if (words) return words;
  const image = Object.assign(new Image(), {src: url});
  const isRead = await image.decode().then(
    () => true,
    () => false,
  );
  const what = 'The image looks like a line of writing. Could its words be real text?';
  return isRead && looksWritten(image) ? doubt(what) : undefined;
}

/** Words beside a drawing may be the labels of a diagram, which WCAG allows. */
async function wordsOfSvg(url: string): Promise<ImageJudgement> {
  const response = await fetch(url, {signal: AbortSignal.timeout(loadMs)});
  const svg = new DOMParser().parseFromString((await response.text()).trim(), 'image/svg+xml');
  const text = [...svg.querySelectorAll('text')].map(textOf).join(' ');
  if (!/\p{L}{3}/u.test(text)) return undefined;
  const isDrawing = svg.querySelector(drawing) !== null || svg.querySelectorAll('rect').length > 1;
  // Templates fill the places of pictures with a word and a size.
  const isStandIn = /\d+ ?[x×] ?\d+/.test(text);
  return isDrawing || isStandIn ? doubt('The image holds words. Could they be real text?') : {};
}

function looksWritten(image: HTMLImageElement): boolean {
  const scale = Math.min(mostSidePx / Math.max(image.width, image.height), 1);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
  if (!canvas || width * height === 0) return false;
  canvas.drawImage(image, 0, 0, width, height);
  const {data} = canvas.getImageData(0, 0, width, height);
  // What is transparent may lie on either.
  return [255, 0].some(ground => {
    const greys = new Uint8Array(width * height).map((_unused, pixel) => {
      const at = (channel: number): number => data[pixel * 4 + channel] ?? 0;
      return ground + ((0.3 * at(0) + 0.59 * at(1) + 0.11 * at(2) - ground) * at(3)) / 255;
    });
    return hasLettering(greys, width);
  });
}
