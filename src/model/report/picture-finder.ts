import {groupBy} from '../collections.js';
import type {Area, Example} from './example.js';
import type {Finding} from './findings.js';
import type {Picture, Report} from './report.js';

/** Gives where a finding's element is in the report's pictures, or why it is in none. */
export function pictureFinder(report: Report): (finding: Finding) => Example['spot'] {
  const pictures = groupBy(report.pictures ?? [], ({checkpoint}) => checkpoint);
  return finding => spotOf(report, finding, pictures.get(finding.checkpoint) ?? []);
}

function spotOf(report: Report, finding: Finding, pictures: Picture[]): Example['spot'] {
  const {example, catalogIndex} = finding;
  if (example) return example.spot;
  const entry = report.catalog?.[catalogIndex ?? ''];
  if (entry?.boxID === undefined || /^\/html(\/body)?$/.test(entry.pathID)) return 'no-element';
  const [x = 0, y = 0, width = 0, height = 0] = entry.boxID.split(':').map(Number);
  if (!(width > 0 || height > 0)) return 'not-rendered';
  const key = Number(catalogIndex);
  const ofPage = pictures.filter(({catalogRange: [first, last]}) => key >= first && key <= last);
  const box = {x, y, width, height};
  const found = ofPage.find(area => overlap(area, box));
  if (!found) return ofPage.length > 0 ? 'outside' : 'not-taken';
  const {checkpoint: _at, catalogRange: _range, ...picture} = found;
  return {picture, box};
}

function overlap(a: Area, b: Area): boolean {
  return b.x < a.x + a.width && b.x + b.width > a.x && b.y < a.y + a.height && b.y + b.height > a.y;
}
