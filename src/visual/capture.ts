import {screenshot} from '../browser/screenshot.js';
import type {Tab} from '../browser/session/tab.js';
import {Fault} from '../model/errors.js';
import type {ActOf} from '../model/job/acts.js';
import type {Box} from '../model/page/core-api.js';

export async function capture(tab: Tab, {selector, mask = []}: ActOf<'visual'>): Promise<Buffer> {
  const area = selector ? await boxOf(tab, selector) : 'page';
  return screenshot(tab, {
    area,
    format: 2,
    mask: [mask].flat(),
    stopAnimations: true,
    timeoutMs: 30_000,
  });
}

async function boxOf(tab: Tab, selector: string): Promise<Box> {
  const box = await tab.call('find', page =>
    page.locator(selector).first().boundingBox({timeout: 2000}),
  );
  if (!box) throw new Fault('unavailable', `No visible element matches ${selector}.`);
  const [left, top] = (await tab.document.core().facts()).viewport;
  return [box.x + left, box.y + top, box.width, box.height];
}
