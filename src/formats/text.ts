import { invalid } from './refusals.js';

/** UTF-8, less any byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid('it is not UTF-8 text. Save it with the UTF-8 encoding.');
  }
}

/** Null if the text is not base64. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> | null {
  try {
    return bytesOf(atob(text));
  } catch {
    return null;
  }
}

/** The bytes of a text that has one in each character, as `atob` gives. */
export function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** How often a mark occurs in a text, before `end`. */
export function countOf(mark: string, text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0 && at < end; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

export const lineAt = (text: string, index: number): number => 1 + countOf('\n', text, index);
