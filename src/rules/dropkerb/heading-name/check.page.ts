import {nameCheck} from '../shared/names.page.js';

export default nameCheck('h1, h2, h3, h4, h5, h6, [role]', (_, role) => role === 'heading');
