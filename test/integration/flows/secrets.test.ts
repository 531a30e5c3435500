import sharp from 'sharp';
import {describe, expect, test} from 'vitest';
import {useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const secret = 'Zq7x "k&e<y> 9/é+Wv3m';
const site = useSite({
  '/form': page(
    `<form action="/echo"><label>Key <input name="key" style="color: red; font-size: 30px"></label><button>Send</button></form>
    <iframe title="Other" src="{{other}}/inner"></iframe>`,
  ),
  '/short': page('<label>Key <input type="password" maxlength="16"></label>'),
  '/inner': page('<label>Key <input></label>'),
  // Whatever shows the secret is red, so that an image can be searched for it.
  '/echo': page(`<div id="out" style="color: red; font-size: 30px"></div><script>
    const key = new URLSearchParams(location.search).get('key');
    const add = (tag, properties) => out.appendChild(Object.assign(document.createElement(tag), properties));
    const base64 = btoa(String.fromCharCode(...new TextEncoder().encode('user:' + key)));
    document.title = key;
    add('p', {textContent: key, style: 'text-transform: uppercase'});
    add('p', {textContent: base64});
    add('p', {}).append(add('b', {textContent: key.slice(0, 5)}), add('i', {textContent: key.slice(5)}));
    add('img', {id: key, src: '/gone?' + encodeURIComponent(key), width: 9, height: 9});
    add('input', {value: key, style: 'color: red'}).dataset.json = JSON.stringify({key});
    add('a', {href: '/' + 'x'.repeat(470) + key});
    add('div', {}).attachShadow({mode: 'closed'}).append(key);
    add('iframe', {srcdoc: '<body style="color: red"><script>document.write(parent.document.title.replace("<", "&lt;"))<\\/script>'});
    alert(key);
  </script>`),
});
const scan = useScanner();
const type = {type: 'text', which: 'key', what: '__SHOP_KEY2__'};
const allowed = () => ({DROPKERB_SECRETS: `SHOP_KEY2@${site.origin}`, SHOP_KEY2: secret});

async function redPixels(image) {
  const pixels = await sharp(image).removeAlpha().raw().toBuffer();
  let count = 0;
  for (let at = 0; at < pixels.length; at += 3)
    if (pixels[at] > 200 && pixels[at + 1] < 70 && pixels[at + 2] < 70) count++;
  return count;
}

async function outputsOf(what, env) {
  const [logged, images] = [[], []];
  const acts = [
    {...type, what},
    {type: 'checkpoint', which: 'typed'},
    {type: 'button', which: 'send'},
    {type: 'checkpoint', which: 'echoed'},
    {type: 'shoot', action: 'report'},
    {type: 'wait', what: 'title', which: 'never'},
  ];
  const report = await scan(
    {url: site.url('/form'), standard: 'also', imageColor: 2, acts},
    {
      env,
      onCall: call => logged.push(call),
      onProgress: event => logged.push(event),
      files: {write: async (_path, image) => void images.push(image)},
    },
  );
  images.push(...report.images.map(image => Buffer.from(image, 'base64')));
  const red = await Promise.all(images.map(redPixels));
  return {
    report,
    text: JSON.stringify([{...report, images: []}, logged]),
    red: red.filter(Boolean).length,
  };
}

test('a secret is typed, and reaches no report, log, snapshot, URL or image', async () => {
  const leaks = /(Zq7x|Wv3m|dXNlcjpacTd4|WnE3e).{0,40}/gi;
  const literal = await outputsOf(secret, {});
  expect(literal.text).toMatch(leaks);
  expect(literal.red).toBeGreaterThanOrEqual(5);

  site.requests.length = 0;
  const {report, text, red} = await outputsOf(type.what, allowed());
  expect(
    new URL(
      site.requests.find(({url}) => url.startsWith('/echo')).url,
      site.origin,
    ).searchParams.get('key'),
  ).toBe(secret);
  expect(text.match(leaks)).toBeNull();
  expect(red).toBe(0);
  expect(report.checkpoints[2]).toMatchObject({
    title: '__SHOP_KEY2__',
    url: site.url('/echo?key=__SHOP_KEY2__'),
  });
});

test('a secret that the page keeps redrawing is covered in an image', async () => {
  site.routes['/redrawn'] = page(`<label>Key <input id="key"></label>
    <p id="out" style="color: red; font-size: 30px"></p><script>
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      out.replaceChildren(Object.assign(document.createElement('b'), {textContent: key.value}));
      channel.port2.postMessage(0);
    };
    key.oninput = () => key.value.endsWith('Wv3m') && channel.port2.postMessage(0);
  </script>`);
  const acts = [type, {type: 'shoot', action: 'report'}];
  const {images} = await scan(
    {url: site.url('/redrawn'), engines: ['htmlcs'], acts},
    {env: allowed()},
  );
  expect(await redPixels(Buffer.from(images.at(-1), 'base64'))).toBe(0);
});

test('a secret that its field cuts short is hidden in that form too', async () => {
  const report = await scan(
    {url: site.url('/short'), engines: ['htmlcs'], acts: [type]},
    {env: allowed()},
  );
  expect(report.checkpoints[1].ariaSnapshot).toContain('__SHOP_KEY2__');
  expect(JSON.stringify(report)).not.toContain('Zq7x');
});

test('credentials that are ordinary words change no finding', async () => {
  const job = {url: site.url('/pages/faults.html'), engines: ['axe']};
  const auth = {
    basic: {username: 'u', password: 'axe'},
    cookies: [{name: 'theme', value: 'contrast'}],
  };
  const gist = ({findings}) => findings.map(({defect, level, wcag}) => [defect, level, wcag]);
  expect(gist(await scan({...job, auth}))).toEqual(gist(await scan(job)));
});

describe('a placeholder fails its act', () => {
  const resultOf = async (act, env) =>
    (await scan({url: site.url('/form'), engines: ['htmlcs'], acts: [act]}, {env})).acts[0].result;

  test('unless the operator lists the variable, and says how to', async () => {
    expect(await resultOf(type, {SHOP_KEY2: secret})).toMatchObject({
      success: false,
      message: expect.stringContaining(`add SHOP_KEY2@${site.origin} to DROPKERB_SECRETS`),
    });
  });

  test('in a frame of another origin', async () => {
    expect(await resultOf({...type, frame: 'iframe'}, allowed())).toMatchObject({
      error: 'forbiddenVariable',
    });
  });

  test('if the variable is not set', async () => {
    expect(await resultOf(type, {...allowed(), SHOP_KEY2: ''})).toMatchObject({
      error: 'unsetVariable',
    });
  });
});
