export const pseudoClassRule = /^(color_contrast_state_pseudo_classes_)(active|focus|hover)$/;

/** Some rules report several defects. Rule → suffix → the words, joined by `+`, that show it. */
export const suffixes: Record<string, Record<string, string>> = {
  accessible_svg: {I: 'associated', T: 'tabindex'},
  animation: {D: 'duration', I: 'iteration', M: 'mechanism'},
  aria_labelledby_association: {N: 'exist', E: 'empty'},
  audio_alternative: {T: 'track', A: 'alternative', B: 'bgsound'},
  color_contrast_aaa: {B: 'transparent', 4: 'least 4.5:1', 7: 'least 7:1'},
  color_contrast_state_pseudo_classes_abstract: {
    F: 'position: fixed',
    B: 'transparent',
    3: 'least 3:1',
    4: 'least 4.5:1',
  },
  html_lang_attr: {P: 'parameters', N: 'nothing', E: 'empty'},
  label_implicitly_associated: {W: 'only whice spaces', M: 'more than one'},
  label_inappropriate_association: {M: 'Missing', N: 'non-form'},
  missing_label: {I: 'associated', N: 'defined', M: 'multiple labels'},
  misused_required_attribute: {R: 'not needed'},
  orientation: {T: 'loaded'},
  page_title: {N: 'empty', U: 'not identify'},
  table_missing_description: {
    DM: 'describedby+associated',
    LM: 'labeledby+associated',
    C: 'caption+not been defined',
    S: 'summary+empty',
    DE: 'describedby+empty',
    LE: 'labeledby+empty',
    E: 'caption+no content',
  },
  table_row_and_column_headers: {RC: 'headers', B: 'Content', H: 'head of the columns'},
};

export function refinedRuleID(nativeID: string, what: string): string {
  const base = nativeID.replace(pseudoClassRule, '$1abstract');
  const match = Object.entries(suffixes[base] ?? {})
    // Objects list digits before letters, and here the digits are to be tried last.
    .sort(([one], [other]) => Number(/\d/.test(one)) - Number(/\d/.test(other)))
    .find(([, words]) => words.split('+').every(word => what.includes(word)));
  return match ? `${base}${match[0]}` : nativeID;
}
