import type {ElementRef} from '../../model/paths.js';
import type {Point, RuleOutput, Violation} from '../output.page.js';

export interface MenuButton {
  element: ElementRef;
  /** Absent unless the button controls exactly one menu. */
  menu?: {itemCount: number; horizontal: boolean};
}

export interface TabList {
  tabs: ElementRef[];
  vertical: boolean;
}

/** How the page got in the way of a key: it redrew or moved the widget, or changed its items. */
export type Disturbance = 'none' | 'once' | 'always' | 'gone';

export interface TabProgress {
  /** Elements of this document that Tab has reached. */
  reached: number;
  /** Focus has come round again, having met all that was expected. */
  complete: boolean;
}

/**
 * The in-page halves of the `testaro` rules that Node conducts. A `find…` call only reads, and
 * positions refer to what it last found.
 */
export interface ProbesApi {
  /** False if the page holds nothing that can move, and its scripts change nothing for a while. */
  mayMove(watchMs: number): Promise<boolean>;

  /** Of the latest trial of a menu or a tab list. `patient` waits to tell `once` from `always`. */
  disturbance(itemCount: number, patient: boolean): Promise<Disturbance>;

  findMenuButtons(): MenuButton[];
  focusMenuButton(button: number): boolean;
  reachesMenuItem(button: number, item: number): Promise<boolean>;

  mayTakeTab(): boolean;
  countTabStops(): number;
  recordTabbing(): void;
  tabProgress(): TabProgress;
  /** If the walk was cut short, what it did not come to is not taken for unreachable. */
  judgeTabbing(wasCutShort: boolean): RuleOutput;

  findIndicated(): number;
  judgeFocusIndicators(): RuleOutput;

  findVisibleLinks(): number;
  judgeFocusedLinks(): RuleOutput;

  findHoverTriggers(): number;
  aimAtHoverTrigger(trigger: number): Promise<Point | undefined>;
  /** The trigger, if hovering changes what is shown. `patient` waits even if all seems still. */
  watchHover(patient: boolean): Promise<ElementRef | undefined>;
  /** Says whether the pointer caused the change, or that the trial must be repeated to tell. */
  awaitUnhover(): Promise<'caused' | 'uncaused' | 'repeat'>;

  findPointerTargets(): {triggerCount: number; inspectedCount: number};
  noteLooks(): void;
  /** Judges the target under the pointer, if any, and aims at the next that can be reached. */
  nextPointerTarget(): Promise<{violations: Violation[]; point: Point | undefined}>;

  findTabLists(): TabList[];
  /** Where to click the tab: `focused` if there is no need, `undefined` if no click can reach it. */
  aimAtTab(list: number, tab: number): Point | 'focused' | undefined;
  reachesTab(list: number, destination: number | 'outside' | 'unmoved'): Promise<boolean>;
}
