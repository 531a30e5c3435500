import {flatParentOf} from '../../../dom/flat-tree.page.js';
import {groupBy} from '../../../model/collections.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {blockAround} from '../shared/blocks.page.js';
import {itemAround, linksOf, namesakesAmong} from '../shared/links.page.js';

export default elementCheck({
  candidates: page =>
    [
      ...groupBy(
        linksOf(page),
        link => itemAround(link) ?? blockAround(flatParentOf(link)),
      ).values(),
    ].flatMap(namesakesAmong),
  judge: () => doubt('A link beside it with this name leads elsewhere. Do they serve one purpose?'),
});
