import {randomBytes} from 'node:crypto';
import fs from 'fs-extra';
import {expect, test} from 'vitest';
import {useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';
import {quickly} from '../../support/sites.js';
import {workshop} from '../../support/workshop.js';

const [user, password] = ['marguerite', 'quince fox under glass'];
const kinds = ['cookie', 'stored', 'database', 'header', 'csrf', 'field', 'later'];
const issued: string[] = [];
let tokens: Record<string, string> = {};
const renew = () => {
  tokens = Object.fromEntries(kinds.map(kind => [kind, randomBytes(16).toString('hex')]));
  issued.push(...Object.values(tokens));
};

// Each token is shown where only knowing its value can find it.
const echoes = () =>
  kinds.map(kind => `<img class="${kind}" title="" src="data:,${kind}/${tokens[kind]}">`).join('');
const account = () =>
  page(
    `<p id="me">${user}</p><a href="/${user}">Profile</a> <a href="/feed/${tokens.cookie}">Feed</a>
    <a href="/leave?csrf=${tokens.csrf}">Leave</a><input type="hidden" name="ochrona" value="${tokens.field}">
    <img src="data:,${user}"><img role="${password}" src="data:,">${echoes()}<script>
      localStorage.state = '{"user":"${user}","theme":"dark","auth":{"proof":"${tokens.stored}"}}';
      document.cookie = 'sitzung=${tokens.later}; Path=/';
      fetch('/data', {headers: {authorization: 'Bearer ' + '${tokens.header}'}});
      indexedDB.open('app').onupgradeneeded = ({target}) =>
        target.result.createObjectStore('kv').put('${tokens.database}', 'refreshToken');
    </script>`,
    {head: `<meta name="csrf-token" content="${tokens.csrf}">`},
  );
const behindLogin = (request, response) =>
  response.end(request.headers.cookie?.includes(tokens.cookie) ? account() : page('Join us'));
const site = useSite({
  '/in': (request, response) => {
    if (request.method !== 'POST')
      return response.end(
        page(`<form method="post"><label>Konto <input name="k"></label>
          <label>Hasło <input type="password" name="h"></label><button>Go</button></form>`),
      );
    renew();
    site.routes[`/feed/${tokens.cookie}`] = behindLogin;
    const cookies = [`s=${tokens.cookie}; HttpOnly`, `who=${user}; HttpOnly`];
    response.writeHead(303, {location: '/', 'set-cookie': cookies}).end();
  },
  '/': behindLogin,
  [`/${user}`]: behindLogin,
  '/data': '',
});
const acts = [
  {type: 'text', which: 'konto', what: user},
  {type: 'text', which: 'hasło', what: password},
  {type: 'button', which: 'go'},
];
const tests = [{type: 'test', which: 'axe', rules: ['image-alt', 'aria-roles']}];
const navigation = {...quickly.navigation, waitUntil: 'networkidle'};
const leaksIn = text =>
  [...issued.map(token => token.slice(8, 20)), 'quince', 'fox, under'].filter(one =>
    text.includes(one),
  );

test('no output of a crawl has a token, and new tokens change no finding, page or folder', async () => {
  const shop = workshop();
  const login = {url: site.url('/in'), acts, verify: '#me'};
  const formats = ['sarif', 'junit', 'csv', 'earl'];
  const job = {url: site.url('/'), crawl: true, standard: 'also', login, formats, navigation};
  shop.write('site.json', {...job, acts: tests, reuse: true});
  const night = async () => {
    const output = await shop.run(['run', 'site.json']);
    return {output, report: shop.json('reports/raw/site.json')};
  };
  const [first, second] = [await night(), await night()];

  const names = fs.readdirSync(shop.path('reports'), {recursive: true});
  const files = names
    .map(name => shop.path(`reports/${name}`))
    .filter(path => fs.statSync(path).isFile());
  const texts = files.map(path => fs.readFileSync(path, 'latin1'));
  expect(leaksIn([JSON.stringify([first, second]), ...names, ...texts].join())).toEqual([]);

  const outline = ({pages, findings}) => [
    pages.map(({url, report}) => [url, report]),
    findings.map(({id}) => id),
  ];
  expect(second.report.pages.map(({url}) => url)).toEqual(
    ['/', `/${user}`, '/feed/__HIDDEN__'].map(site.url),
  );
  expect(JSON.stringify(second.report.findings)).toContain(`data:,${user}`);
  expect(outline(second.report)).toEqual(outline(first.report));
  const home = shop.json(`reports/${second.report.run.folder}/${second.report.pages[0].report}`);
  expect(home.acts[0].data.reused).toBe(true);
  expect(second.report.history).toMatchObject({fixed: [], notRetested: []});
  expect(new Set(second.report.findings.map(({state}) => state))).toEqual(new Set(['persisting']));
});

const scan = useScanner();

test('a flow that logs in by its own acts has its tokens hidden too, in its events and calls as well', async () => {
  const heard = [];
  const listeners = {onProgress: event => heard.push(event), onCall: call => heard.push(call)};
  const flow = [...acts, {type: 'checkpoint', which: 'in'}, ...tests];
  const report = await scan(
    {url: site.url('/in'), standard: 'also', navigation, acts: flow},
    listeners,
  );
  expect(JSON.stringify(report)).toContain('data:,cookie/__HIDDEN__');
  expect(report.acts.slice(0, 2).map(({what}) => what)).toEqual([user, '__HIDDEN__']);
  expect(leaksIn(JSON.stringify([report, heard]))).toEqual([]);
});
