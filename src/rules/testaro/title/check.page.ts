import {documentCheck} from '../../checks.page.js';

export default documentCheck(() => ({
  violations: [],
  data: {success: true, title: document.title},
}));
