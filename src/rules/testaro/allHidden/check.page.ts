import {documentCheck} from '../../checks.page.js';

export default documentCheck(({body, shownElements}) => ({
  violations: shownElements.length > 0 ? [] : [{element: body}],
}));
