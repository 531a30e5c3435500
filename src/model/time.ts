/** `YYMMDDThhmm` in UTC: job time stamps and file-name prefixes. */
export function toTimeStamp(date: Date): string {
  return toReportTime(date).replace(/[-:]/g, '');
}

/** `YY-MM-DDThh:mm` in UTC: the times in `jobData`. */
export function toReportTime(date: Date): string {
  return date.toISOString().slice(2, 16);
}

/** The moment that a time stamp names, if it names one. */
export function parseTimeStamp(stamp: string): Date | undefined {
  const date = new Date(stamp.replace(/^(\d\d)(\d\d)(\d\d)T(\d\d)(\d\d)$/, '20$1-$2-$3T$4:$5Z'));
  return !Number.isNaN(date.getTime()) && toTimeStamp(date) === stamp ? date : undefined;
}

/** History, baselines and pruning go by series, so that cron's time-stamped ids follow each other. */
export function seriesOf(job: {id: string; series?: string | undefined}): string {
  return job.series ?? job.id.replace(/^\d{6}T\d{4}-(?=.)/, '');
}
