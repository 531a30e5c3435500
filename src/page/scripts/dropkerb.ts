import {readerOf} from '../own-rules/reader.js';

export default readerOf([]);
