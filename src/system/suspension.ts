const tickMs = 500;
/** Under the shortest time limits that a page is held to. */
const leastMs = 2000;

/**
 * Notices when this process stands still, as under SIGSTOP or in a paused machine. Gives the function
 * that ends the watch, and says whether it did. Time spent computing does not count.
 */
export function watchForSuspension(): () => boolean {
  let hasStoodStill = false;
  let [time, usage] = [performance.now(), process.cpuUsage()];
  const tick = (): void => {
    const {user, system} = process.cpuUsage(usage);
    hasStoodStill ||= performance.now() - time - (user + system) / 1000 > leastMs + tickMs;
    [time, usage] = [performance.now(), process.cpuUsage()];
  };
  const timer = setInterval(tick, tickMs).unref();
  return () => {
    clearInterval(timer);
    tick();
    return hasStoodStill;
  };
}
