export * from '../model/aria.js';
export {ariaAttributesOf} from './elements.page.js';
