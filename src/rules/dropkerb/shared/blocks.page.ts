import {nearest, styleOf} from '../../../dom/flat-tree.page.js';

export const blockAround = nearest(element => !/^(inline|contents)/.test(styleOf(element).display));
