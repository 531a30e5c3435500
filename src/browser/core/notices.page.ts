import {headings} from '../../dom/elements.page.js';
import {flatParentOf} from '../../dom/flat-tree.page.js';
import type {Placeholder} from '../../model/outline.js';
import {isNoticeable} from './appearance.page.js';

const loadingWords =
  'loading|fetching|please wait|one moment|(wird |daten werden )?geladen|lädt|bitte warten|' +
  'chargement( en cours)?|veuillez patienter|cargando|carregando|a carregar|caricamento( in corso)?|' +
  'bezig met laden|ładowanie|wczytywanie|načítání|načítava sa|betöltés|se încarcă|laddar|laster|' +
  'indlæser|ladataan|yükleniyor|загрузка|завантаження|зареждане|φόρτωση|memuat|đang tải|กำลังโหลด|' +
  'جاري? التحميل|جارٍ التحميل|در حال بارگذاری|טוען|लोड हो रहा है|読み込み中(です)?|ロード中|' +
  '加载中|正在加载|載入中|로딩 ?중|불러오는 중';
const loadingAlone = new RegExp(`^\\P{L}*(${loadingWords})\\P{L}*$`, 'iu');
const loadingWord = new RegExp(
  `(?<!\\p{Script=Latin})(${loadingWords})(?!\\p{Script=Latin})`,
  'iu',
);
const trailsOff = /\p{L}\s?(…|\.{3}|⋯|・{3})\s*(\d+\s?%)?$/u;
const longestNotice = 60;

/** Whether a text is a line of its own that says, or seems to say, that something is loading. */
export function noticeKindOf(text: string, parent: Element): Placeholder['kind'] | undefined {
  if (text.length > longestNotice) return undefined;
  const isUnfinished = trailsOff.test(text);
  const saysSo = loadingWord.test(text);
  if (!isUnfinished && !saysSo) return undefined;
  if (parent.matches('pre, pre *, code, blockquote, blockquote *, q') || !isNoticeable(parent))
    return undefined;
  if ((blockOf(parent).textContent?.trim().length ?? 0) > 2 * longestNotice) return undefined;
  const isStatus = parent.matches(
    ':is([role=status], [aria-live]), :is([role=status], [aria-live]) *',
  );
  const isHeading = parent.matches(headings);
  const isNotice = saysSo
    ? isUnfinished || isStatus || (loadingAlone.test(text) && !isHeading)
    : isStatus;
  if (isNotice) return 'loading notice';
  const isFragment = !isHeading && text.length <= longestNotice / 2 && !/[.:。\d]/.test(text);
  return isUnfinished || isFragment ? 'possible notice' : undefined;
}

function blockOf(element: Element): Element {
  const parent = flatParentOf(element);
  return parent && getComputedStyle(element).display === 'inline' ? blockOf(parent) : element;
}
