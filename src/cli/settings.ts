import {resolve} from 'node:path';
import type {Settings} from '../model/settings.js';
import {readSettings} from '../system/settings.js';

export interface FolderFlags {
  jobs?: string | undefined;
  reports?: string | undefined;
}

/** A flag beats the environment, which beats `.env`. */
export function settingsFor({jobs, reports}: FolderFlags): Settings {
  const settings = readSettings(process.env, process.cwd());
  return {
    ...settings,
    jobsDir: jobs ? resolve(jobs) : settings.jobsDir,
    reportsDir: reports ? resolve(reports) : settings.reportsDir,
  };
}

/** For jobs that the user gives in person, which may open files in the working folder. */
export function personalSettingsFor(flags: FolderFlags): Settings {
  const settings = settingsFor(flags);
  return {...settings, fileRoot: settings.fileRoot ?? process.cwd()};
}
