import {override, whileLoading} from '../../dom/override.page.js';

// Editoria11y defines the elements of its panel as it loads, and an isolated world has no registry.
whileLoading(override(globalThis, {customElements: {define(): void {}}}));

export default {};
