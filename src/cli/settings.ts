import type {Settings} from '../model/settings.js';
import {type Invocation, readSettings} from '../system/settings.js';

export type FolderFlags = Pick<Invocation, 'jobs' | 'reports'>;

export function settingsFor(invocation: Invocation): Settings {
  return readSettings(process.env, process.cwd(), invocation);
}

/** For jobs that the user gives in person, which may open files in the working folder. */
export function personalSettingsFor(flags: FolderFlags): Settings {
  const settings = settingsFor(flags);
  return {...settings, fileRoot: settings.fileRoot ?? process.cwd()};
}
