import {override, whileLoading} from '../../dom/override.page.js';

// QualWeb stamps every element that it can find as it loads, so it is shown none.
whileLoading(override(Document.prototype, {querySelector: () => null, querySelectorAll: () => []}));

export default {};
