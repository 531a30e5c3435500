const mostBytes = 30_000_000;
const fetchMs = 8000;
const sampleRate = 8000;
/** Of full scale; about -50 dB. */
const faintest = 0.003;

/** The seconds from the first sound to the last, between two times of a recording. */
export type AudibleSeconds = (from?: number, to?: number) => number;

/** Fetches and decodes a player's recording. A stream or another origin's file is `unavailable`. */
export async function listenTo(
  {currentSrc, duration}: HTMLMediaElement,
  {mostSeconds, mode}: {mostSeconds: number; mode: RequestMode},
): Promise<AudibleSeconds | 'unavailable' | 'undecodable'> {
  const bytes = duration <= mostSeconds && (await download(currentSrc, mode).catch(() => {}));
  if (!bytes) return 'unavailable';
  const context = new OfflineAudioContext(1, 1, sampleRate);
  const sound = await context.decodeAudioData(bytes).catch(() => {});
  if (!sound) return 'undecodable';
  const channels = Array.from({length: sound.numberOfChannels}, (_, at) =>
    sound.getChannelData(at),
  );
  return (from = 0, to = Infinity) =>
    Math.max(0, ...channels.map(one => spanOf(one.subarray(from * sampleRate, to * sampleRate))));
}

async function download(url: string, mode: RequestMode): Promise<ArrayBuffer | undefined> {
  const response = await fetch(url, {mode, signal: AbortSignal.timeout(fetchMs)});
  if (response.ok && Number(response.headers.get('content-length')) <= mostBytes)
    return response.arrayBuffer();
  await response.body?.cancel();
  return undefined;
}

function spanOf(samples: Float32Array): number {
  const isHeard = (sample: number): boolean => Math.abs(sample) > faintest;
  return (samples.findLastIndex(isHeard) - samples.findIndex(isHeard)) / sampleRate;
}
