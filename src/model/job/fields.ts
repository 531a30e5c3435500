import * as z from 'zod';
import {unique} from '../collections.js';
import {engineIds} from '../engines.js';
import {parseTimeStamp, toTimeStamp} from '../time.js';

/** An object that keeps unknown properties, as Testaro does, while its type names only known ones. */
export function open<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}

/** How a failed refinement is worded. `fault` follows the property's name, and quotes no value. */
export function saying(fault: string, fix: string): z.core.$ZodCustomParams {
  return {error: fault, params: {fix}, abort: true};
}

export const text = z.string().min(1);
export const count = z.int().min(0);

/** An optional property, with the help that editors show for it. */
export function optional<Type extends z.ZodType>(type: Type, help: string): z.ZodOptional<Type> {
  return type.optional().describe(help);
}

export const headerValue = text.refine(
  value => /^[\x20-\x7e]*$/.test(value),
  saying(
    'cannot be sent in a request header',
    'Use only unaccented letters, digits, spaces and punctuation, on one line.',
  ),
);

const scheme = /^(https?|file):\/\//i;

export const url = z
  .string()
  .overwrite(value => value.trim().replace(scheme, found => found.toLowerCase()))
  .refine(
    value => scheme.test(value),
    saying('is not a full URL', 'Start it with https://, http:// or file://.'),
  )
  .refine(
    value => !/\s/.test(value),
    saying('has a space in it', 'Give one URL, and write a space inside it as %20.'),
  )
  // What follows file:// may be a relative path, which no URL parser understands.
  .refine(
    value => /^file:\/\/./.test(value) || (value.startsWith('http') && URL.canParse(value)),
    saying('is not a valid URL', 'Check its host and port against the address bar of a browser.'),
  )
  .refine(
    value => !/^https?:[/\\]+[^/\\?#]*@/.test(value),
    saying(
      'holds a user name or password, which would end up in reports',
      'Remove them, and give them under auth.basic.',
    ),
  )
  .meta({pattern: '^\\s*(https?|file)://\\S+\\s*$'});

const isoTime = /^(20\d\d-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

/** An ISO date as a time stamp. Like a stamp, it is in UTC unless it gives an offset. */
function fromIsoDate(value: string): string {
  const [, date, time = '00:00', offset = 'Z'] = isoTime.exec(value) ?? [];
  const moment = new Date(`${date}T${time}${offset}`);
  const exists = isDay(date) && !Number.isNaN(moment.getTime());
  return exists ? toTimeStamp(moment) : value;
}

export const timeStamp = z
  .string()
  .overwrite(value => fromIsoDate(value.trim().toUpperCase()))
  .refine(
    value => parseTimeStamp(value) !== undefined,
    saying('is not a date and time', 'Write it in UTC as "270314T0905" or "2027-03-14T09:05Z".'),
  )
  .meta({pattern: `^\\d{6}T\\d{4}$|${isoTime.source}`});

/** A day. Only forms that begin with the year are taken, since 03/04/2027 has two meanings. */
export const day = z
  .string()
  .overwrite(value => value.trim().replace(/^(\d{4})[-/](\d\d)[-/](\d\d)(T.+)?$/, '$1-$2-$3'))
  .refine(isDay, saying('is not a date', 'Write year, month and day, as in "2027-03-14".'))
  .meta({format: 'date'});

function isDay(value: string | undefined): boolean {
  return z.regexes.date.test(value ?? '');
}

export const engineList = z
  .array(z.enum(engineIds))
  .min(1)
  .overwrite(ids => unique(ids));

export const browserID = z.enum(['chromium', 'firefox', 'webkit']);
export const loadState = z.enum(['networkidle', 'load', 'domcontentloaded']);
export const isolation = z.enum(['auto', 'process', 'browser', 'page']);
export const target = open({
  url: optional(url, 'The address of the page.'),
  what: optional(text, 'A name for the page.'),
});

export type BrowserId = z.infer<typeof browserID>;
export type LoadState = z.infer<typeof loadState>;
export type Isolation = z.infer<typeof isolation>;
