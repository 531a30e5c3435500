const mostBytes = 30_000_000;
const mostSeconds = 600;
const fetchMs = 8000;
const sampleRate = 8000;
/** Of full scale; about -50 dB. */
const faintest = 0.003;

/**
 * From the first sound to the last, in the whole recording and in the part that its address asks
 * for. Nothing if it cannot be read, as a stream or another origin's file cannot.
 */
export async function audibleSeconds(
  player: HTMLMediaElement,
): Promise<{inAll: number; played: number} | undefined> {
  const bytes =
    player.duration <= mostSeconds && (await download(player.currentSrc).catch(() => undefined));
  if (!bytes) return undefined;
  // The player has read the file, so what cannot be decoded has no sound track.
  const sound = await new OfflineAudioContext(1, 1, sampleRate)
    .decodeAudioData(bytes)
    .catch(() => undefined);
  const channels = Array.from({length: sound?.numberOfChannels ?? 0}, (_unused, index) =>
    sound?.getChannelData(index),
  );
  const between = (from: number, to: number): number =>
    Math.max(
      0,
      ...channels.map(samples =>
        spanOfSound(samples?.subarray(from * sampleRate, to * sampleRate)),
      ),
    );
  const [from, to] =
    /[#&]t=(?:npt:)?([\d:.]*),?([\d:.]*)/.exec(player.currentSrc)?.slice(1).map(secondsOf) ?? [];
  return {inAll: between(0, Infinity), played: between(from ?? 0, to || Infinity)};
}

async function download(url: string): Promise<ArrayBuffer | undefined> {
  const response = await fetch(url, {signal: AbortSignal.timeout(fetchMs)});
  if (response.ok && Number(response.headers.get('content-length')) <= mostBytes)
    return response.arrayBuffer();
  await response.body?.cancel();
  return undefined;
}

function spanOfSound(samples: Float32Array = new Float32Array()): number {
  const isHeard = (sample: number): boolean => Math.abs(sample) > faintest;
  return (samples.findLastIndex(isHeard) - samples.findIndex(isHeard)) / sampleRate;
}

function secondsOf(time: string): number {
  return time.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);
}
