export type {PageFacts} from './facts.page.js';
