import type {OutputFormat} from '../model/job/job.js';
import type {Report} from '../model/report/report.js';
import {renderAgentJson} from './agent-json.js';
import {renderCsv} from './csv.js';
import {type DefectGroup, groupDefects} from './defects.js';
import {renderEarl} from './earl.js';
import {renderReportPage} from './html/report-page.js';
import {renderJunit} from './junit.js';
import {renderSarif} from './sarif.js';

interface Output {
  name: string;
  render(report: Report, groups: DefectGroup[]): string;
}

const always: Output[] = [
  {name: 'report.html', render: renderReportPage},
  {name: 'agent.json', render: renderAgentJson},
];

const onRequest: Record<OutputFormat, Output> = {
  sarif: {name: 'report.sarif', render: renderSarif},
  junit: {name: 'junit.xml', render: renderJunit},
  csv: {name: 'findings.csv', render: renderCsv},
  earl: {name: 'earl.jsonld', render: renderEarl},
};

/** The files of a run's folder that are derived from its report. */
export function renderOutputs(
  report: Report,
  formats: OutputFormat[],
): {name: string; content: string}[] {
  const groups = groupDefects(report);
  const outputs = new Set([...always, ...formats.map(format => onRequest[format])]);
  return [...outputs].map(({name, render}) => ({name, content: render(report, groups)}));
}
