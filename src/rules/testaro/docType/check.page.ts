import {documentCheck} from '../../checks.page.js';

export default documentCheck(() => {
  const docHasType = document.doctype?.name.toLowerCase() === 'html';
  return {
    violations: docHasType ? [] : [{element: document.documentElement}],
    data: {docHasType},
  };
});
