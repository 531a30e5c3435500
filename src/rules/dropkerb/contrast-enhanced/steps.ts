import {contrastSteps} from '../contrast/steps.js';

export default contrastSteps('contrast-enhanced', {normal: 7, large: 4.5});
