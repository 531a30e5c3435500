import {actRules} from '../own-rules/act/index.js';
import {readerOf} from '../own-rules/reader.js';

export default readerOf(actRules);
