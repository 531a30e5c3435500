import type {ElementRef} from '../../model/paths.js';

export interface HtmlcsRequest {
  standard: 'WCAG2A' | 'WCAG2AA' | 'WCAG2AAA';
  /** The only sniffs to run; all of the standard's if absent. */
  sniffs: string[] | undefined;
  withExcerpts: boolean;
}

export interface HtmlcsMessage {
  type: 'error' | 'warning';
  code: string;
  message: string;
  element: ElementRef;
  tag: string;
  id: string;
  html: string;
}

export interface HtmlcsOutput {
  messages: HtmlcsMessage[];
  /** Sniff → the error that it threw. */
  failures: Record<string, string>;
}

export interface HtmlcsApi {
  scan(request: HtmlcsRequest): HtmlcsOutput;
}
