import {override, whileLoading} from '../adapting/override.js';

// QualWeb stamps every element that it can find as it loads, so it is shown none.
whileLoading(override(Document.prototype, {querySelector: () => null, querySelectorAll: () => []}));
