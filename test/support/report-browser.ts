import {mkdtemp, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {outputFile} from 'fs-extra/esm';
import {chromium} from 'playwright';
import sharp from 'sharp';
import {afterAll, expect, onTestFinished} from 'vitest';
import {locateBrowser} from '../../src/browser/locate.js';
import {readSettings} from '../../src/system/settings.js';

/** Gives a function that opens HTML from a folder, beside a picture, as a double click would. */
export async function reportBrowser() {
  const folder = await mkdtemp(join(tmpdir(), 'dropkerb-pages-'));
  const build = await locateBrowser('chromium', undefined, readSettings(process.env, folder));
  const browser = await chromium.launch({executablePath: build.executablePath});
  afterAll(async () => {
    await browser.close();
    await rm(folder, {recursive: true});
  });
  await outputFile(join(folder, 'pictures/page.jpg'), await pagePicture().jpeg().toBuffer());
  let count = 0;
  return async (content, options = {}) => {
    const file = join(folder, `${count++}.html`);
    await writeFile(file, content);
    const page = await browser.newPage(options);
    const surprises = [];
    page.on('dialog', dialog => surprises.push(`dialog ${dialog.message()}`) && dialog.dismiss());
    page.on('pageerror', error => surprises.push(error.message));
    page.on(
      'console',
      message => /Content.Security/i.test(message.text()) && surprises.push(message.text()),
    );
    page.on(
      'request',
      request => /^(file|data):/.test(request.url()) || surprises.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}

/** White, and blue where the sample reports put their elements. */
export function pagePicture() {
  const block = (width, height, background) => ({create: {width, height, channels: 3, background}});
  return sharp(block(1280, 800, 'white')).composite([
    {input: block(120, 40, 'blue'), left: 100, top: 200},
  ]);
}
