import {z} from 'zod';

/** An object that keeps unknown properties, as Testaro does, while its type names only known ones. */
export function open<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}

export const text = z.string().min(1);
export const count = z.int().min(0);
export const url = z.string().regex(/^(https?|file):\/\/\S+$/);
export const timeStamp = z.string().regex(/^\d{6}T\d{4}$/);

export const browserID = z.enum(['chromium', 'firefox', 'webkit']);
export const loadState = z.enum(['networkidle', 'load', 'domcontentloaded']);
export const isolation = z.enum(['auto', 'process', 'browser', 'page']);
export const target = open({url: url.optional(), what: text.optional()});

export type BrowserId = z.infer<typeof browserID>;
export type LoadState = z.infer<typeof loadState>;
export type Isolation = z.infer<typeof isolation>;
