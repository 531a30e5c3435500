import {readerOf} from '../reader.page.js';
import {actRules} from './act/index.page.js';

export default readerOf(actRules);
