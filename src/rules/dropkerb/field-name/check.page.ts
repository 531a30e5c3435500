import {nameCheck} from '../shared/names.page.js';

const fieldRoles =
  /^(checkbox|combobox|listbox|menuitem(checkbox|radio)|radio|searchbox|slider|spinbutton|switch|textbox)$/;

export default nameCheck('input, select, textarea, [role]', (element, role) =>
  // Inputs for dates, colours, files and passwords have no role.
  role ? fieldRoles.test(role) : element instanceof HTMLInputElement,
);
