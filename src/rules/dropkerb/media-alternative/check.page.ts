// Whether an alternative is right takes a person. That a page offers none at all does not.
import {isExposed} from '../../../dom/exposure.page.js';
import {someIn} from '../../../dom/flat-tree.page.js';
import {listenTo} from '../../../dom/sound.page.js';
import {isInSight, isVisible} from '../../../dom/visibility.page.js';
import {documentCheck, doubt} from '../../checks.page.js';
import type {Violation} from '../../output.page.js';

/** A transcript could be in one of these, or behind it. */
const ways = 'a[href], button, summary, iframe, object, embed, [role=button], [role=link]';

/** `isMet` says whether those who need the text can get at a node. */
function offersText(isMet: (node: Element | Text) => boolean): boolean {
  return (
    window !== top ||
    someIn(
      document.documentElement,
      node => (node instanceof Text ? /\p{L}/u.test(node.data) : node.matches(ways)) && isMet(node),
    )
  );
}

/** Unknown if the recording cannot be had. A track that is there may still be silent. */
async function hasSound(media: HTMLMediaElement): Promise<boolean | undefined> {
  const audible = await listenTo(media, {mostSeconds: 180, mode: 'same-origin'});
  return typeof audible === 'string' ? undefined : audible() > 0;
}

/** A recording with no controls of its own may be played by any of the page's buttons. */
function isOffered(media: HTMLMediaElement, hasButtons: boolean): boolean {
  if (media.duration === Infinity) return false;
  if (media instanceof HTMLVideoElement) return isInSight(media);
  if (media.autoplay) return true;
  return media.controls ? isInSight(media) && isExposed(media) : hasButtons && !!media.currentSrc;
}

async function judge(
  media: HTMLMediaElement,
  isBare: boolean,
  hasAudio: boolean,
): Promise<Omit<Violation, 'element'>[]> {
  if (media instanceof HTMLAudioElement) {
    return isBare && media.duration > 0
      ? [
          {
            reasonID: 'audio',
            what: 'The page shows no text, and no link to any, that could be a transcript.',
          },
        ]
      : [doubt('Does the page offer a full transcript of the recording?', 'audio')];
  }
  const sound = isBare && media.controls ? await hasSound(media) : undefined;
  const what = 'The page has no text, and no link to any, that could describe the video.';
  const silent = doubt(
    'If the video has no sound, does a text or a recording describe it?',
    'silent',
  );
  const spoken = [
    doubt('If the video has sound, are its captions complete?', 'captions'),
    doubt('If the video has sound, is what it shows also described?'),
  ];
  if (sound === true) return [{reasonID: 'transcript', what}, ...spoken];
  const transcript = doubt('Does the page offer a full transcript of the video?', 'transcript');
  // A track of descriptions is no alternative: browsers neither show nor speak it.
  if (sound === false) return [hasAudio ? silent : {reasonID: 'silent', what}, transcript];
  return [silent, transcript, ...spoken];
}

export default documentCheck(async page => {
  const all = page.selectAll('audio, video').filter(one => one instanceof HTMLMediaElement);
  const hasButtons = all.length > 0 && page.selectAll('button, [role=button]').some(isExposed);
  const recordings = all.filter(media => isOffered(media, hasButtons));
  // Those who cannot hear a recording read its transcript with their eyes.
  const isSeen = (node: Element | Text): boolean =>
    isExposed(node) && (node instanceof Element || isVisible(node));
  // Audio beside a video may be its description, which needs no transcript.
  const hasVideo = all.some(media => media instanceof HTMLVideoElement);
  const isBare = (media: Element): boolean =>
    media instanceof HTMLAudioElement ? !hasVideo && !offersText(isSeen) : !offersText(isExposed);
  const hasAudio = all.some(media => media instanceof HTMLAudioElement);
  const verdicts = recordings.map(async element =>
    (await judge(element, isBare(element), hasAudio)).map(verdict => ({element, ...verdict})),
  );
  return {violations: (await Promise.all(verdicts)).flat()};
});
