import type {PageScript} from '../../browser/worlds/page-script.js';
import type {LayoutApi} from '../../model/page/dropkerb-api.js';
import type {RuleContext} from '../rule.js';

export const layoutScript: PageScript<LayoutApi> = {name: 'dropkerb-layout'};

interface Size {
  width: number;
  height: number;
}

/** Does work with a window of another size. */
export async function inWindow<Result>(
  {page: {tab}, signal}: RuleContext,
  size: Size,
  work: () => Promise<Result>,
): Promise<Result> {
  const before = tab.page.viewportSize();
  await tab.call('resize', page => page.setViewportSize(size), signal);
  try {
    return await work();
  } finally {
    if (before) await tab.call('resize', page => page.setViewportSize(before));
  }
}
