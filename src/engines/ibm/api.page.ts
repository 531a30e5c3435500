import type {ElementRef} from '../../model/paths.js';

export interface IbmRequest {
  /** The only rules to report; all of the policy's if absent. */
  rules: string[] | undefined;
  /** Leaves out the rules that serve only level AA. */
  levelAOnly: boolean;
}

export interface IbmItem {
  ruleId: string;
  reasonId: string;
  level: 'violation' | 'recommendation';
  value: string[];
  message: string;
  messageArgs: string[];
  snippet: string;
  category: string;
  path: Record<string, string>;
  element: ElementRef;
}

export interface IbmApi {
  /** Tests this document and the same-origin frames in it. */
  scan(request: IbmRequest): Promise<IbmItem[]>;
}
