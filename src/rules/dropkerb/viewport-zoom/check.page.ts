import {elementCheck} from '../../checks.page.js';

/** A setting of a viewport as browsers read it: the last one counts, and a stray word is 0. */
function viewportSetting(meta: Element, key: string): number | undefined {
  const pattern = new RegExp(`(?:^|[\\s,;])${key}\\s*=\\s*([^\\s,;]*)`, 'g');
  const value = [...(meta.getAttribute('content') ?? '').toLowerCase().matchAll(pattern)].at(
    -1,
  )?.[1];
  if (value === undefined) return undefined;
  if (value === 'device-width' || value === 'device-height') return 10;
  return value === 'yes' ? 1 : Number.parseFloat(value) || 0;
}

export default elementCheck({
  candidates: 'meta[name=viewport i]',
  judge(meta) {
    const most = viewportSetting(meta, 'maximum-scale') ?? -1;
    const isLocked = Math.abs(viewportSetting(meta, 'user-scalable') ?? 1) < 1;
    return window === top && (isLocked || (most >= 0 && most < 2));
  },
});
