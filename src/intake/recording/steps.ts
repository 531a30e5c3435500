import type {Schema, Step, UserFlow} from '@puppeteer/replay';
import type {ActInput} from '../../model/job/acts.js';
import type {JobInput} from '../../model/job/job.js';
import type {PasswordMasker} from '../passwords.js';
import {checkpointNamer} from '../user-path.js';
import {bestSelector, elementName, frameSelector, withoutValues} from './selectors.js';

const modifierKey = /^(Alt|Control|Meta|Shift)(Left|Right)?$/;
/** Keys that can bring up a new state of the page. The others only move or edit. */
const decisiveKeys = ['Enter', 'NumpadEnter', 'Escape', 'Space'];

/** Turns the steps of a Chrome DevTools recording into a job, one after another. */
export class RecordingConverter {
  readonly warnings: string[] = [];
  readonly #acts: ActInput[] = [];
  readonly #job: JobInput;
  readonly #nameCheckpoint = checkpointNamer();
  readonly #heldModifiers = new Set<string>();
  readonly #tabs = ['main'];
  #stepName = '';
  /** The label of a checkpoint that is put off, so that it comes after its step's waits. */
  #dueCheckpoint: string | undefined;

  constructor(
    {title, steps: recorded}: UserFlow,
    private readonly passwords: PasswordMasker,
  ) {
    this.#job = {what: title};
    const steps = recorded.map(withoutValues);
    for (const [index, step] of steps.entries()) {
      this.#stepName = `Step ${index + 1} (${step.type})`;
      this.#translate(step, steps[index + 1]);
    }
    this.#flushCheckpoint();
  }

  get job(): JobInput {
    return {...this.#job, acts: this.#acts};
  }

  #translate(step: Step, next: Step | undefined): void {
    if (step.type === 'setViewport') this.#setViewport(step);
    else if (step.type === 'navigate') this.#navigate(step);
    else if (step.type === 'click' || step.type === 'doubleClick') this.#click(step, next);
    else if (step.type === 'hover') this.#hover(step);
    else if (step.type === 'change') this.#change(step);
    else if (step.type === 'keyDown') this.#keyDown(step);
    else if (step.type === 'keyUp') this.#heldModifiers.delete(modifierOf(step.key) ?? '');
    else if (step.type === 'waitForElement') this.#waitFor(step);
    else if (step.type === 'scroll') this.#scroll();
    else this.#warn('has no equivalent, and is left out');
  }

  #setViewport(step: Schema.SetViewportStep): void {
    const {width, height, deviceScaleFactor, isMobile, hasTouch} = step;
    if (this.#job.device) {
      this.#warn('is left out, since a job keeps its first viewport');
      return;
    }
    // The recorder writes a scale factor of 0 for "the screen's own".
    const scale = deviceScaleFactor > 0 && {deviceScaleFactor};
    this.#job.device = {windowOptions: {viewport: {width, height}, ...scale, isMobile, hasTouch}};
  }

  #navigate(step: Schema.NavigateStep): void {
    if (/^(about|chrome|edge)[\w-]*:/.test(step.url)) {
      this.#warn("opens one of the browser's own pages, and is left out");
    } else if (this.#job.url === undefined && this.#acts.length === 0) {
      this.#job.url = step.url;
    } else {
      this.#add(step, {type: 'url', which: step.url}, 'new page');
    }
  }

  #click(step: Schema.ClickStep | Schema.DoubleClickStep, next: Step | undefined): void {
    if ((step.button ?? 'primary') !== 'primary') {
      this.#warn('uses another mouse button than the main one, and is left out');
      return;
    }
    if (step.type === 'doubleClick') this.#warn('became a single click');
    const place = this.#place(step);
    if (!place) return;
    // A click into a field is part of filling it in. On a select it would leave the list open.
    if (next?.type === 'change' && bestSelector(next.selectors) === place.selector) return;
    this.#add(step, {type: 'button', ...place}, labelOf('click', step));
  }

  #hover(step: Schema.HoverStep): void {
    const place = this.#place(step);
    if (place) this.#add(step, {type: 'hover', ...place}, labelOf('hover', step));
  }

  #change(step: Schema.ChangeStep): void {
    const place = this.#place(step);
    if (!place) return;
    const what = this.passwords.conceal(step.value, step.selectors.flat());
    this.#add(step, {type: 'text', ...place, what, clear: true});
  }

  #keyDown(step: Schema.KeyDownStep): void {
    const modifier = modifierOf(step.key);
    if (modifier) {
      this.#heldModifiers.add(modifier);
      return;
    }
    const key = step.key === ' ' ? 'Space' : step.key;
    const isShortcut = [...this.#heldModifiers].some(held => held !== 'Shift');
    // Typing is recorded again as a change, and a stray letter may be one of a password.
    if ([...key].length === 1 && !isShortcut) {
      this.#warn('types one character, and is left out, since "change" steps hold what was typed');
      return;
    }
    const which = [...this.#heldModifiers, key].join('+');
    this.#add(step, {type: 'press', which}, decisiveKeys.includes(key) ? `press ${which}` : '');
  }

  #waitFor(step: Schema.WaitForElementStep): void {
    const place = this.#place(step);
    if (!place) return;
    const {operator = '>=', count = 1, visible = true, properties, attributes} = step;
    const none = count === 0 && operator !== '>=';
    if (properties || attributes || !(none || (count === 1 && operator !== '<='))) {
      this.#warn('waits only for the element, not for its count, properties or attributes');
    }
    const {selector, ...frame} = place;
    const state = none === visible && {state: 'hidden' as const};
    this.#follow(step);
    this.#acts.push({type: 'wait', what: 'selector', which: selector, ...state, ...frame});
  }

  #scroll(): void {
    this.#job.scroll = true;
    this.#warn('became "scroll": true, which scrolls through the page once, as it loads');
  }

  #place(step: Schema.StepWithSelectors): {selector: string; frame?: string} | undefined {
    const selector = bestSelector(step.selectors);
    if (!selector) this.#warn('has no selector that can be translated, and is left out');
    else return {selector, ...(step.frame?.length && {frame: frameSelector(step.frame)})};
    return undefined;
  }

  #add(step: Schema.StepWithTarget, act: ActInput, checkpoint = ''): void {
    this.#follow(step);
    this.#flushCheckpoint();
    this.#acts.push(act);
    const loads = act.type !== 'url' && step.assertedEvents?.length;
    if (loads) this.#acts.push({type: 'state', which: 'loaded'});
    this.#dueCheckpoint = checkpoint || (loads ? 'new page' : undefined);
  }

  /** A step's target is "main", or the URL of another tab or of a frame from another site. */
  #follow({target = 'main'}: Schema.StepWithTarget): void {
    if (target === this.#tabs.at(-1)) return;
    if (this.#tabs.includes(target)) {
      this.#warn('goes back to an earlier tab, which a job cannot do. Add a "url" act before it');
    } else {
      this.#warn(
        'is taken to be in a new tab. If it is in an iframe, give "frame" and drop "page"',
      );
      this.#acts.push({type: 'page'});
    }
    this.#tabs.push(target);
  }

  #flushCheckpoint(): void {
    if (this.#dueCheckpoint === undefined) return;
    this.#acts.push({type: 'checkpoint', which: this.#nameCheckpoint(this.#dueCheckpoint)});
    this.#dueCheckpoint = undefined;
  }

  #warn(remark: string): void {
    this.warnings.push(`${this.#stepName} ${remark}.`);
  }
}

function modifierOf(key: string): string | undefined {
  return modifierKey.exec(key)?.[1];
}

function labelOf(verb: string, {selectors}: Schema.StepWithSelectors): string {
  return [verb, elementName(selectors)?.slice(0, 60)].filter(Boolean).join(' ');
}
