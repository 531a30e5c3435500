import * as z from 'zod';
import {device} from '../model/job/device.js';
import {jobInput} from '../model/job/job.js';
import {deviceNames} from './device-names.js';

/** The JSON Schema of a job file, for editors. The build writes it to `dist/job.schema.json`. */
export function jobJsonSchema(): object {
  const devices = deviceNames();
  const schema = z.toJSONSchema(jobInput, {
    io: 'input',
    target: 'draft-7',
    override({zodSchema, jsonSchema}): void {
      if ((zodSchema as unknown) === device.shape.id) jsonSchema.enum = devices;
    },
  });
  // The last two are how VS Code learns that a file may be JSONC.
  return {title: 'dropkerb job', ...schema, allowComments: true, allowTrailingCommas: true};
}
