import {holdRefresh} from '../core/held-refresh.page.js';

holdRefresh(0);

export default {};
