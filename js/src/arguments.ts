// Callers in plain JavaScript can pass anything, and the core's glue would misread it silently.
import { SoftpedalError } from './errors.js';
import { LIMITS } from './limits.js';
import type { Bytes, TextOptions } from './types.js';

/** A UTF-16 unit takes at most this many bytes in UTF-8. */
export const BYTES_PER_UNIT = 3;

export const utf8 = new TextEncoder();

export function invalid(name: string, expected: string, value: unknown): SoftpedalError {
  return new SoftpedalError('invalid_argument', `${name} must be ${expected}, not ${show(value)}`);
}

export function tooLarge(name: string, limit: number, unit: string): SoftpedalError {
  return new SoftpedalError('too_large', `${name} is over the limit of ${limit} ${unit}`);
}

function show(value: unknown): string {
  if (typeof value === 'string') return value.length > 20 ? 'a string' : JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export function string(name: string, value: unknown): string {
  if (typeof value !== 'string') throw invalid(name, 'a string', value);
  return value;
}

export function optionalString(name: string, value: unknown): string | undefined {
  return value === undefined || value === null ? undefined : string(name, value);
}

export function boolean(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
  return value;
}

export function oneOf<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly [fallback: Choice, ...others: Choice[]],
): Choice {
  const choice = choices.find((candidate) => candidate === (value ?? choices[0]));
  if (!choice) throw invalid(name, `"${choices.join('" or "')}"`, value);
  return choice;
}

export function object<Value>(name: string, value: Value): Value & object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalid(name, 'an object', value);
  }
  return value;
}

/** A checked copy, so that the caller may change the array while a call waits. */
export function array<Item>(
  name: string,
  value: unknown,
  check: (name: string, item: unknown) => Item,
): Item[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  if (value.length > LIMITS.batch) throw tooLarge(name, LIMITS.batch, 'items');
  return Array.from(value, (item, index) => check(`${name}[${index}]`, item));
}

/** Unlike `instanceof`, this holds for bytes from another frame or context. */
export function isBytes(value: unknown): value is Bytes {
  const kind = Object.prototype.toString.call(value);
  return kind === '[object Uint8Array]' || kind === '[object ArrayBuffer]';
}

export function bytes(value: Bytes): Uint8Array {
  return ArrayBuffer.isView(value) ? value : new Uint8Array(value);
}

/** The bytes of a file that came as text or as bytes. */
export function file(name: string, value: unknown, limit: number): Uint8Array {
  if (typeof value !== 'string' && !isBytes(value)) throw invalid(name, 'text or bytes', value);
  const content = typeof value === 'string' ? utf8.encode(value.slice(0, limit + 1)) : bytes(value);
  if (content.length > limit) throw tooLarge(name, limit, 'bytes');
  return content;
}

export interface Languages {
  language: string | undefined;
  pageLanguage: string | undefined;
}

export function languages(options: TextOptions): Languages {
  return {
    language: optionalString('language', options.language),
    pageLanguage: optionalString('pageLanguage', options.pageLanguage),
  };
}

/** The check for a comment's text, which refuses or trims an oversized one as `options` say. */
export function comment(options: TextOptions): (name: string, value: unknown) => string {
  const oversized = oneOf('oversized', options.oversized, ['refuse', 'trim']);
  return (name, value) => {
    const text = string(name, value);
    if (fits(text, LIMITS.commentBytes)) return text;
    if (oversized === 'refuse') throw tooLarge(name, LIMITS.commentBytes, 'bytes');
    const half = Math.floor(LIMITS.commentBytes / BYTES_PER_UNIT / 2) - 1;
    return `${text.slice(0, half)} ${text.slice(-half)}`;
  };
}

function fits(text: string, limit: number): boolean {
  if (text.length * BYTES_PER_UNIT <= limit) return true;
  return text.length <= limit && utf8.encode(text).length <= limit;
}

/** JSON for the core. Refuses what `JSON.stringify` would silently change or leave out. */
export function json(name: string, value: unknown): string {
  try {
    return JSON.stringify(value, (key, item: unknown) => {
      if (typeof item === 'string') return item.toWellFormed();
      const lost = typeof item === 'number' ? !Number.isFinite(item) : !isPlain(item);
      if (lost) throw invalid(key || name, 'a finite number, text, an array or plain data', item);
      return item;
    });
  } catch (cause) {
    if (cause instanceof SoftpedalError) throw cause;
    throw new SoftpedalError('invalid_argument', `${name} must be plain data`, { cause });
  }
}

function isPlain(value: unknown): boolean {
  const kind = Object.prototype.toString.call(value);
  return /^\[object (Object|Array|Boolean|Null|Undefined)\]$/.test(kind);
}
