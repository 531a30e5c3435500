import {existsSync, readFileSync} from 'node:fs';

/** Whether a group is one user's own, as on systems whose umask is 002. */
export function isPrivateGroup(gid: number, uid: number): boolean {
  const users = rowsOf('/etc/passwd');
  const group = rowsOf('/etc/group').find(row => row[2] === `${gid}`);
  // A directory service or a container lists neither.
  if (!group) return gid === uid;
  const name = users.find(row => row[2] === `${uid}`)?.[0];
  const members = [
    ...(group[3] ?? '').split(',').filter(Boolean),
    ...users.filter(row => row[3] === `${gid}` && gid !== 0).map(([user]) => user),
  ];
  return group[0] === name && members.every(member => member === name);
}

function rowsOf(file: string): string[][] {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.map(line => line.split(':'));
}
