import type {Prompt} from '../../../model/report/findings.js';
import type {Report} from '../../../model/report/report.js';
import {clipLegibly} from '../../../model/wording.js';
import {criterionOf} from '../../wcag.js';
import {type Content, html, type Markup} from '../shared/markup.js';
import {criterionLinks, facts} from '../shared/parts.js';
import {listSection} from '../widgets.js';

export function promptsSection({prompts = []}: Report): Content {
  const row = ({title, help, wcag}: Prompt): Markup =>
    html`<h3>${clipLegibly(title, 200)}</h3>
      <p>${clipLegibly(help, 600)}</p>
      ${facts(...criterionLinks(wcag.map(criterionOf), [...wcag.keys()]))}`;
  const note = 'No engine can answer these. They are not findings, and count in no check.';
  return listSection({id: 'prompts', title: 'To check by hand', note, most: 50}, prompts, row);
}
