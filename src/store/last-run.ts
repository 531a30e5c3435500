import {posix} from 'node:path';
import type {Report} from '../model/report/report.js';
import {readInside} from './files.js';
import {readReport} from './stored-runs.js';

/** Gives the function that reads a file of one page from a stored run, by the page's address. */
export function pageReaderOf(
  reportsDir: string,
  runFolder: string,
): (url: string, file: string) => Promise<Buffer | undefined> {
  let folderOf: Promise<(url: string) => string | undefined> | undefined;
  return async (url, file) => {
    folderOf ??= readReport(reportsDir, runFolder).then(pageFoldersOf);
    const folder = (await folderOf)(url);
    if (folder === undefined) return undefined;
    // The names come from a report, which anyone on the share can edit.
    const path = posix.join(folder, file);
    return path.startsWith('..') ? undefined : readInside(reportsDir, `${runFolder}/${path}`);
  };
}

function pageFoldersOf(run: Report | undefined): (url: string) => string | undefined {
  if (!run?.pages) return () => '.';
  const folders = new Map(run.pages.map(({url, report}) => [url, report && posix.dirname(report)]));
  return url => folders.get(url) ?? undefined;
}
