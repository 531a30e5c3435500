// The index is a still file, so only its reader's clock can show that a worker has gone quiet.
const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const format = new Intl.RelativeTimeFormat('en');

for (const time of document.querySelectorAll('time')) {
  const age = Date.now() - Date.parse(time.dateTime);
  const [unit, size] = units.find(([, each]) => age >= 2 * each) ?? units[2];
  if (age >= 0)
    time.dataset.age = age < size ? 'just now' : format.format(-Math.floor(age / size), unit);
}
