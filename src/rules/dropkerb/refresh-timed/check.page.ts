import {elementCheck} from '../../checks.page.js';
import {delay, refreshing} from '../shared/document.page.js';

const twentyHours = 72_000;

export default elementCheck({
  candidates: 'meta[http-equiv=refresh i]',
  judge: meta => refreshing().includes(meta) && delay() > 0 && delay() <= twentyHours,
  // Browsers obey only the first that is valid.
  clears: meta => !refreshing().includes(meta),
});
