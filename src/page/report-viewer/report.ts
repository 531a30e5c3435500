// The script of report.html: the list of findings, its filters, copying and printing.
import {countFindings, type ViewData} from '../../model/view/data.js';
import {html} from '../../model/view/markup.js';
import {counted, grouped} from '../../model/wording.js';
import {build, copyText} from './dom.js';
import {applyFilters, filterForm} from './filters.js';
import {openDefect, resultLists} from './results.js';

function startViewer(viewer: HTMLElement, data: ViewData): void {
  const form = build<HTMLFormElement>(filterForm(data));
  const tally = build(html`<p class="muted tally" role="status"></p>`);
  const notice = build(html`<p class="unseen" role="status"></p>`);
  const results = build(html`<div></div>`);
  const total = countFindings(data.groups);
  const show = (filters: FormData): void => {
    const matches = applyFilters(data, filters);
    const count = countFindings(matches);
    tally.textContent = `${count < total ? `${grouped(count)} of ` : ''}${counted(total, 'finding')}`;
    results.replaceChildren(...resultLists(data, matches));
    if (matches.length === 1) results.querySelectorAll('details').forEach(openDefect);
  };
  form.addEventListener('input', () => show(new FormData(form)));
  form.addEventListener('reset', () => show(new FormData()));
  form.addEventListener('submit', event => event.preventDefault());
  viewer.replaceChildren(form, tally, results, notice);
  form.reset();

  onClick('[data-group]', (link, event) => {
    event.preventDefault();
    form.reset();
    const details = results.querySelector<HTMLDetailsElement>(`#defect-${link.dataset.group}`);
    if (details) openDefect(details);
    details?.querySelector('summary')?.focus();
    details?.scrollIntoView();
  });
  onClick('[data-place]', link => {
    form.reset();
    const select = form.querySelector<HTMLSelectElement>('#checkpoint');
    if (select) select.value = link.dataset.place ?? '';
    show(new FormData(form));
  });
  onClick('[data-copy]', async button => {
    const isCopied = await copyText(button.previousElementSibling as Element);
    notice.textContent = isCopied
      ? `Copied the ${button.dataset.copy}.`
      : 'Selected. Copy it by hand.';
    button.classList.toggle('copied', isCopied);
    setTimeout(() => button.classList.remove('copied'), 2000);
  });
}

function onClick(selector: string, handle: (element: HTMLElement, event: Event) => unknown): void {
  document.addEventListener('click', event => {
    const element = (event.target as Element).closest<HTMLElement>(selector);
    if (element) handle(element, event);
  });
}

/** Paper cannot be unfolded, so the failures and the notes are opened for it. */
function unfoldForPrint(): void {
  const folded = document.querySelectorAll<HTMLDetailsElement>(
    ':is(.more, .counted .defect, .uncounted .defect):not([open])',
  );
  folded.forEach(openDefect);
  for (const image of document.images) image.loading = 'eager';
  const fold = (): void => {
    for (const details of folded) details.open = false;
  };
  addEventListener('afterprint', fold, {once: true});
}

/** report.html is sometimes mailed without its folder. */
function markMissingPictures(): void {
  const mark = (target: EventTarget | null): void => {
    if (target instanceof Element) target.closest('.shot')?.classList.add('missing');
  };
  document.addEventListener('error', ({target}) => mark(target), {capture: true});
  // Those in the page itself may have failed before this script ran.
  for (const image of document.querySelectorAll('.shot :is(img, image)'))
    image.replaceWith(image.cloneNode());
}

const viewer = document.getElementById('viewer');
markMissingPictures();
addEventListener('beforeprint', unfoldForPrint);
if (viewer) startViewer(viewer, JSON.parse(document.getElementById('data')?.textContent ?? ''));
