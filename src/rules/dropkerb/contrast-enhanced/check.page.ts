export * from '../contrast/check.page.js';
