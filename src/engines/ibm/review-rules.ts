/** Another version may have made one of these rules fail elements, so it gets to run them all. */
const checkedVersion = '4.0.34';

const reviewRules = `
  a_target_warning application_content_accessible aria_keyboard_handler_exists blink_css_review
  blockquote_cite_exists canvas_content_described caption_track_exists
  download_keyboard_controllable draggable_alternative_exists element_accesskey_labelled
  element_id_unique element_mouseevent_keyboard element_tabbable_unobscured element_tabbable_visible
  embed_alt_exists form_font_color form_interaction_review form_submit_button_exists frame_src_valid
  heading_markup_misuse html_skipnav_exists img_alt_background img_alt_misuse img_ismap_misuse
  img_longdesc_misuse input_fields_grouped input_label_visible input_onchange_review
  list_markup_review list_structure_proper media_alt_brief media_alt_exists media_audio_transcribed
  media_autostart_controllable media_keyboard_controllable media_live_captioned
  media_track_available meta_refresh_delay meta_viewport_zoomable noembed_content_exists
  page_title_valid script_focus_blur_review script_onclick_avoid script_onclick_misuse
  script_select_review select_options_grouped skip_main_described style_background_decorative
  style_color_misuse style_focus_visible style_highcontrast_visible style_hover_persistent
  style_viewport_resizable table_layout_linearized text_block_heading text_quoted_correctly
  text_sensory_misuse text_whitespace_valid widget_tabbable_exists widget_tabbable_single`;

/** The rules that are known to give only potential and manual results, which are dropped. */
export function reviewRulesOf(version: string): string[] {
  return version === checkedVersion ? reviewRules.trim().split(/\s+/) : [];
}
