// A link is #VIEW, or #VIEW/VERSION/STATE with the state as JSON in base64url, which chat programs leave whole.
import * as v from 'valibot';

const VERSION = '1';

export function encodeLink(view: string, state: unknown): string {
  const bytes = new TextEncoder().encode(JSON.stringify(state));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${view}/${VERSION}/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export const viewOfLink = (hash: string): string => hash.slice(1).split('/')[0];
export const hasState = (hash: string): boolean => Boolean(hash.split('/')[1]);

/** The state in a link, or null if it has none. Throws a message for the user if it cannot be read. */
export function decodeLink<State>(hash: string, schema: v.GenericSchema<unknown, State>): State | null {
  const [, version, payload = ''] = hash.split('/');
  if (!version) return null;
  if (version !== VERSION) {
    throw new Error(`This link has version ${version}, and this lab reads version ${VERSION}. Update oneshadow.`);
  }
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    return v.parse(schema, JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error('This link is damaged or was cut short. Ask for the whole of it again.', { cause });
  }
}
