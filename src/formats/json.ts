import { OneshadowError } from '../core/errors.js';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new OneshadowError('invalid-file', `it is not valid JSON (${(error as Error).message}). Save it again.`);
  }
}
