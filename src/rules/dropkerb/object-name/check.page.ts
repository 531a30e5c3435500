import {explicitRoleOf} from '../../../dom/roles.page.js';
import {isVisibleText} from '../../../dom/visibility.page.js';
import {nameCheck} from '../shared/names.page.js';

const mediaExtension =
  /\.(a?png|avif|bmp|gif|jpe?g|svg|webp|aac|flac|m4[av]|mp[34]|og[agv]|wav|webm)$/i;

/** Whether it shows an image or plays a recording, and not a document or its fallback content. */
function embedsMedia({contentDocument, data, type, childNodes}: HTMLObjectElement): boolean {
  const [fetched] = performance.getEntriesByName(data) as PerformanceResourceTiming[];
  const showsFallback = [...childNodes].some(node =>
    node instanceof Element ? node.checkVisibility() : isVisibleText(node),
  );
  if (!data || showsFallback || (fetched?.responseStatus ?? 0) >= 400) return false;
  const inline = /^data:([^,]*)/.exec(data)?.[1];
  const known = contentDocument?.contentType || fetched?.contentType || inline || type;
  if (known) return /^(image|audio|video)\//i.test(known);
  return mediaExtension.test(URL.parse(data)?.pathname ?? '');
}

export default nameCheck(
  'object',
  element =>
    element instanceof HTMLObjectElement && !explicitRoleOf(element) && embedsMedia(element),
);
