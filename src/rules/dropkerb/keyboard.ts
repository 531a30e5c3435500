import type {PageScript} from '../../browser/worlds/page-script.js';
import type {RuleContext} from '../rule.js';
import type {KeyboardApi} from './dropkerb-api.page.js';

export const keyboardScript: PageScript<KeyboardApi> = {name: 'dropkerb-keyboard'};

export function press({page: {tab}, signal}: RuleContext, key: string): Promise<void> {
  return tab.call('keyboard', ({keyboard}) => keyboard.press(key), signal);
}
