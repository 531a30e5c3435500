export type {Tab} from './session.js';
