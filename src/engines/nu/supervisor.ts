// A program that runs the command in its arguments for as long as its own input stays open. The
// system closes that pipe however the worker ends, so even a killed worker leaves no Java behind.
import {spawn} from 'node:child_process';

const [command = '', ...args] = process.argv.slice(2);
const child = spawn(command, args, {
  stdio: ['ignore', 'inherit', 'inherit'],
  // The checker prefers this variable to its own option, and by default listens to every network.
  env: {...process.env, BIND_ADDRESS: '127.0.0.1'},
  windowsHide: true,
});
const stop = (): boolean => child.kill('SIGKILL');

child.on('exit', () => process.exit());
process.stdin.on('close', stop).resume();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
