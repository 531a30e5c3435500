import {override, whileLoading} from '../../dom/override.page.js';

// As it loads, QualWeb puts an attribute on every element that it can find, so it is shown none.
whileLoading(override(Document.prototype, {querySelector: () => null, querySelectorAll: () => []}));

export default {};
