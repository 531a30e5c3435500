/** Attributes that drafts of WAI-ARIA after 1.2 add. Browsers know them, but not every engine does. */
export const draftAttributes = [
  'aria-actions',
  'aria-braillelabel',
  'aria-brailleroledescription',
  'aria-colindextext',
  'aria-description',
  'aria-rowindextext',
];
