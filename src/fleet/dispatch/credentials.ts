import {isPasswordField} from '../../model/credentials.js';
import {Fault} from '../../model/errors.js';
import type {Job} from '../../model/job/job.js';
import type {Settings} from '../../model/settings.js';
import {credentialsIn, isSpelledOut} from '../../run/visitor/secrets.js';

/** Without a key, whoever can write to Redis can pose as a worker, and would be sent the job. */
export function assertMayTravel(job: Job, {fleet}: Settings): void {
  const place = fleet.key ? undefined : placeOfCredential(job);
  if (!place) return;
  throw new Fault(
    'refused',
    `The job spells out a credential in ${place}, and this fleet has no key to seal it with. ` +
      'Write a placeholder such as __PASSWORD__ and list it in DROPKERB_SECRETS on the workers, ' +
      'or give the watcher and all workers one DROPKERB_FLEET_KEY.',
  );
}

function placeOfCredential(job: Job): string | undefined {
  const {basic, ...auth} = job.auth ?? {};
  if ([basic?.password ?? '', ...credentialsIn({auth})].some(isSpelledOut)) return '"auth"';
  if (job.login?.acts.some(typesPassword)) return 'its login';
  const index = job.acts.findIndex(typesPassword);
  return index < 0 ? undefined : `act ${index}`;
}

function typesPassword(act: Job['acts'][number]): boolean {
  if (act.type !== 'text') return false;
  return isSpelledOut(act.what) && isPasswordField([act.which ?? '', act.selector ?? '']);
}
