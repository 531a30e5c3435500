/** The keys and indexes that lead from the top of a file to a value. */
export type Path = (string | number)[];

export interface Position {
  line: number;
  column: number;
}

/** A fault or a warning. Neither sentence quotes anything that could be a credential. */
export interface Problem extends Partial<Position> {
  message: string;
  fix?: string;
  path: Path;
  /** The shared file that it lies in, if not in the job's own. */
  file?: string;
}

/** What a check of a job found. Any problem makes the job invalid. */
export interface Diagnostics {
  problems: Problem[];
  warnings: Problem[];
}

/** One line, in the form that editors and terminals turn into a link: `job.json:3:5: …`. */
export function describeProblem(problem: Problem, jobFile?: string): string {
  const {message, fix, line, column, file: fileName = jobFile} = problem;
  const sentences = fix ? `${message} ${fix}` : message;
  if (line === undefined) return fileName ? `${fileName}: ${sentences}` : sentences;
  const place = fileName ? `${fileName}:${line}:${column}` : `Line ${line}, column ${column}`;
  return `${place}: ${sentences}`;
}

/** A problem whose message is the path followed by the fault: `acts[2].which is missing.` */
export function problemAt(path: Path, fault: string, fix: string): Problem {
  return {message: `${nameOf(path)} ${fault}.`, fix, path};
}

export function nameOf(path: Path): string {
  const steps = path.map(step => {
    if (typeof step === 'number') return `[${step}]`;
    // A whole header line or cookie may have been pasted in the place of its name.
    if (path[0] === 'auth' && !/^[\w-]+$/.test(step)) return '[…]';
    return /^[\w$]{1,40}$/.test(step) ? `.${step}` : `[${JSON.stringify(step.slice(0, 40))}]`;
  });
  return steps.join('').replace(/^\./, '') || 'The job';
}
