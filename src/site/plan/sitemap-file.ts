import {promisify} from 'node:util';
import {gunzip} from 'node:zlib';
import sax from 'sax';
import {decodeText} from '../../system/encoding.js';

/** The bound of sitemaps.org, for a file once it is unpacked. */
const mostBytes = 50 * 2 ** 20;

export interface SitemapFile {
  /** Whether the addresses are those of further sitemaps. */
  isIndex: boolean;
  addresses: string[];
}

/** Reads a sitemap or an index, as XML or as lines of text, gzipped or not. Throws the cause. */
export async function parseSitemap(file: Buffer): Promise<SitemapFile> {
  const isPacked = file[0] === 0x1f && file[1] === 0x8b;
  const bytes = isPacked ? await unpack(file) : file;
  if (!bytes || bytes.length > mostBytes) throw new Error('it is larger than 50 MB. Split it.');
  const text = decodeText(bytes).trim();
  if (!/^https?:\/\//i.test(text)) return parseXml(text);
  return {isIndex: false, addresses: text.split(/[\r\n]+/).map(line => line.trim())};
}

function unpack(file: Buffer): Promise<Buffer | undefined> {
  return promisify(gunzip)(file, {maxOutputLength: mostBytes}).catch(error => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  });
}

function parseXml(xml: string): SitemapFile {
  const notSitemap = new Error('it is not a sitemap.');
  const parser = sax.parser(true);
  const addresses: string[] = [];
  const open: string[] = [];
  let root: string | undefined;
  let text = '';
  parser.onerror = ({message}) => {
    if (!root) throw notSitemap;
    throw new Error(`its XML is faulty in line ${parser.line + 1}: ${message.split('\n', 1)[0]}.`);
  };
  parser.onopentag = ({name}) => {
    root ??= name;
    if (!/(^|:)(urlset|sitemapindex)$/.test(root)) throw notSitemap;
    open.push(name);
    text = '';
  };
  parser.ontext = parser.oncdata = more => {
    text += more;
  };
  parser.onclosetag = () => {
    // Deeper down, `loc` names images and videos.
    if (/(^|:)loc$/.test(open.pop() ?? '') && open.length === 2) addresses.push(text.trim());
  };
  parser.write(xml).close();
  if (!root) throw notSitemap;
  return {isIndex: root.endsWith('sitemapindex'), addresses};
}
