import sharp from 'sharp';
import {useScanner} from './scan.js';

export const smallScreen = {windowOptions: {viewport: {width: 400, height: 300}}};

/** A page without margins or a heading, so that places in it are easy to tell. */
export function bare(content, style = '') {
  return `<!doctype html><html lang="en"><title>Fixture</title><style>body {margin: 0} ${style}</style>${content}`;
}

export function solidPng(background, width = 50, height = 50) {
  return sharp({create: {width, height, channels: 3, background}})
    .png()
    .toBuffer();
}

export function slowImage(background, ms, side = 50) {
  return async (_request, response) => {
    const png = await solidPng(background, side, side);
    setTimeout(() => response.setHeader('content-type', 'image/png').end(png), ms);
  };
}

/** Gives a function that tells the colour at a place, such as `ff0000`. */
export async function coloursOf(png) {
  const {data, info} = await sharp(png).removeAlpha().raw().toBuffer({resolveWithObject: true});
  return (x, y) => data.toString('hex', (y * info.width + x) * 3, (y * info.width + x + 1) * 3);
}

/** Gives a function that runs a job that ends in a `visual` act, and keeps what that writes. */
export function useVisualAct() {
  const scan = useScanner();
  return async function shoot(url, options = {}) {
    const {act, before = [], after = [], baseline, env, ...job} = options;
    const files = new Map<string | undefined, Uint8Array>();
    const acts = [...before, {type: 'visual', which: 'shot', ...act}, ...after];
    const report = await scan(
      {url, device: smallScreen, engines: ['axe'], acts, ...job},
      {
        env,
        files: {write: async (path, content) => void files.set(path, content)},
        baselines: {read: async () => baseline},
      },
    );
    const [evidence] = report.quality.visual.evidence;
    const png = files.get(evidence?.actual?.path);
    return {
      report,
      evidence,
      files,
      warnings: report.jobData.warnings?.join('\n') ?? '',
      colours: () => coloursOf(png),
      asBaseline: {png, host: evidence?.actualHost},
    };
  };
}
