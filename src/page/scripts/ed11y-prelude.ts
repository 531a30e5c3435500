import {override, whileLoading} from '../adapting/override.js';

// Editoria11y defines the elements of its panel as it loads, and an isolated world has no registry.
whileLoading(override(globalThis, {customElements: {define(): void {}}}));
