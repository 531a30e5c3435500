import type {ElementRef} from '../../model/paths.js';

export type QualWebModule = 'act-rules' | 'wcag-techniques' | 'best-practices';

export interface QualWebResult<Item = {pointer: string; htmlCode: string; element: ElementRef}> {
  verdict: string;
  description: string;
  resultCode: string;
  elements: Item[];
}

export interface QualWebAssertion<Result = QualWebResult> {
  code: string;
  results: Result[];
}

export interface QualWebOutput {
  /** Only rules that warned or failed, with only those results. */
  assertions: (QualWebAssertion & {module: QualWebModule})[];
  /** Rule code → the error that it threw. */
  failures: Record<string, string>;
}

export interface QualWebApi {
  scan(request: {codes: string[]; withExcerpts: boolean}): QualWebOutput;
}
