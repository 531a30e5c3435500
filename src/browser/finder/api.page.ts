export type {ElementDetails, FocusedElement} from './questions.page.js';
