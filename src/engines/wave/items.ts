/** The errors, contrast errors and alerts that WebAIM documents. */
export const waveItems = `
  alt_area_missing alt_input_missing alt_link_missing alt_map_missing alt_missing alt_spacer_missing
  aria_menu_broken aria_reference_broken blink button_empty heading_empty label_empty label_missing
  label_multiple language_missing link_empty link_skip_broken longdesc_invalid marquee meta_refresh
  th_empty title_invalid
  contrast
  accesskey alt_duplicate alt_long alt_redundant alt_suspicious applet audio_video event_handler
  fieldset_missing flash h1_missing heading_missing heading_possible heading_skipped
  html5_video_audio image_title javascript_jumpmenu label_orphaned label_title legend_missing
  link_document link_excel link_internal_broken link_pdf link_powerpoint link_redundant
  link_suspicious link_word list_possible longdesc noscript plugin region_missing
  select_missing_label tabindex table_caption_possible table_layout text_justified text_small
  title_redundant underline youtube_video`
  .trim()
  .split(/\s+/);
