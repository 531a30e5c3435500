import {holdRefresh} from '../core/held-refresh.js';

holdRefresh(0);

export default {};
