import {groupBy} from '../../model/collections.js';
import type {Finding} from '../../model/report/findings.js';
import type {Report} from '../../model/report/report.js';
import type {
  Area,
  NoPicture,
  Spot,
  ViewData,
  ViewFinding,
  ViewPicture,
} from '../../model/view/data.js';
import type {Markup} from '../../model/view/markup.js';
import {clip} from '../../model/wording.js';
import type {DefectGroup, DistinctFinding} from '../defects.js';
import {criterionOf} from '../wcag.js';
import {embedJson} from './document.js';
import {localHref} from './links.js';

const byteBudget = 6_000_000;
const shortestText = 12;

/** The data for the page's script. In a huge report, long texts are cut harder until it fits. */
export function fitViewData(report: Report, groups: DefectGroup[]): {data: ViewData; json: Markup} {
  for (let longest = 800; ; longest = Math.floor(longest / 2)) {
    const data = viewData(report, groups, longest);
    const json = embedJson(data);
    if (longest <= shortestText || Buffer.byteLength(json.text) <= byteBudget) return {data, json};
  }
}

function viewData(report: Report, groups: DefectGroup[], longest: number): ViewData {
  const cut = (text: string): string => clip(text, longest);
  const places = pool(cut);
  const criteria = pool(criterionOf);
  const messages = pool(({tool, ruleID, what}: Finding['engines'][number]) => ({
    tool,
    ruleID: cut(ruleID),
    what: cut(what),
  }));
  const {pictures, spotOf} = picturesOf(report);
  for (const {name} of report.checkpoints ?? []) places.add(name);
  const viewFinding = (distinct: DistinctFinding): ViewFinding => {
    const {id, impact, outcome, waived} = distinct.finding;
    return {
      id: clip(id, 100),
      impact,
      outcome,
      waived: waived && {reason: cut(waived.reason), expires: waived.expires},
      selector: cut(distinct.selector),
      markup: cut(distinct.markup),
      text: clip(distinct.text, Math.min(longest, 160)),
      places: distinct.places.map(places.add),
      messages: distinct.engines.map(messages.add),
      spot: spotOf(distinct),
    };
  };
  return {
    groups: groups.map(({standing, title, help, level, impact, wcag, findings}) => ({
      standing,
      title: cut(title),
      help: cut(help),
      level,
      impact,
      criteria: wcag.map(criteria.add),
      findings: findings.map(viewFinding),
    })),
    headings: headingsOf(report),
    places: places.values,
    messages: messages.values,
    criteria: criteria.values,
    pictures,
  };
}

/** Stores each distinct input once, and gives its position. */
function pool<Input, Value>(
  convert: (input: Input) => Value,
): {values: Value[]; add(input: Input): number} {
  const values: Value[] = [];
  const positions = new Map<string, number>();
  const add = (input: Input): number => {
    const key = JSON.stringify(input);
    const position = positions.get(key) ?? values.push(convert(input)) - 1;
    positions.set(key, position);
    return position;
  };
  return {values, add};
}

function headingsOf({quality: {a11y}}: Report): ViewData['headings'] {
  const {level} = a11y.policy;
  return {
    counted: {title: 'Failures', note: `Up to WCAG level ${level}. These count in the check.`},
    uncounted: {
      title: 'Failures not counted',
      note: a11y.measurements
        ? 'The check is set to count other engines only.'
        : 'The accessibility check counted nothing in this run.',
    },
    review: {title: 'Needs review', note: 'The engines could not tell. These do not count.'},
    beyond: {title: `Advisory or beyond level ${level}`, note: 'These do not count.'},
    waived: {title: 'Waived', note: 'The job accepts these. They do not count.'},
  };
}

function picturesOf(report: Report): {
  pictures: ViewPicture[];
  spotOf(distinct: DistinctFinding): Spot | NoPicture;
} {
  const usable = (report.pictures ?? []).flatMap(picture => {
    const href = localHref(picture.path);
    return href ? [{...picture, href}] : [];
  });
  const byCheckpoint = groupBy(usable.entries(), ([, {checkpoint}]) => checkpoint);
  const spotAt = ({catalogIndex, checkpoint}: Finding): Spot | NoPicture => {
    const entry = report.catalog?.[catalogIndex ?? ''];
    if (entry?.boxID === undefined || /^\/html(\/body)?$/.test(entry.pathID)) return 'no-element';
    const [x = 0, y = 0, width = 0, height = 0] = entry.boxID.split(':').map(Number);
    if (!(width > 0 || height > 0)) return 'not-rendered';
    const key = Number(catalogIndex);
    const ofPage = (byCheckpoint.get(checkpoint) ?? []).filter(
      ([, {catalogRange}]) => key >= catalogRange[0] && key <= catalogRange[1],
    );
    const box = {x, y, width, height};
    const [picture] = ofPage.find(([, area]) => overlap(area, box)) ?? [];
    if (picture !== undefined) return {picture, box};
    return ofPage.length > 0 ? 'outside' : 'not-taken';
  };
  return {
    pictures: usable.map(({href, x, y, width, height}) => ({href, x, y, width, height})),
    spotOf: ({finding, sightings}) =>
      [finding, ...sightings].map(spotAt).find(spot => typeof spot === 'object') ?? spotAt(finding),
  };
}

function overlap(a: Area, b: Area): boolean {
  return b.x < a.x + a.width && b.x + b.width > a.x && b.y < a.y + a.height && b.y + b.height > a.y;
}
