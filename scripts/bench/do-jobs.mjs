// Performs the jobs in the benchmark's folder through a module's `doJob`, ours or Testaro's.
import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';

const {doJob} = createRequire(import.meta.url)(process.argv[2] ?? '');
const folder = process.env.BENCH_FOLDER ?? '';
for (const file of readdirSync(folder).filter(name => name.endsWith('.json'))) {
  const report = await doJob(JSON.parse(readFileSync(join(folder, file), 'utf8')));
  writeFileSync(join(folder, `${file}.report`), JSON.stringify(report));
}
// Neither side is charged for a browser that it keeps warm for a further job.
process.exit();
