// How readers refuse a file. A reader says what is wrong, and its callers put the file and the place before that.
import { OneshadowError } from '../core/errors.js';

export const invalid = (message: string): OneshadowError => new OneshadowError('invalid-file', message);
export const unsupported = (message: string): OneshadowError => new OneshadowError('unsupported', message);
export const nothingSolid = (message: string): OneshadowError => new OneshadowError('nothing-solid', message);
export const wrongVersion = (message: string): OneshadowError => new OneshadowError('unsupported-version', message);

/** For a model that breaks the rules of its format. */
export const malformed = (problem: string): OneshadowError => invalid(`${problem}. Export the model again.`);

/** For bytes that do not decode. */
export function damaged(problem: string, cause?: unknown): OneshadowError {
  return new OneshadowError('damaged-data', `${problem}. Copy or export it again.`, cause ? { cause } : undefined);
}

/** Runs `work`, which may be asynchronous, and puts `place` before the message of any refusal from it. */
export function within<T>(place: string, work: () => T): T {
  const rethrow = (error: unknown): never => {
    if (!(error instanceof OneshadowError)) throw error;
    throw new OneshadowError(
      error.code,
      `${place}: ${error.message}`,
      error.cause ? { cause: error.cause } : undefined,
    );
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(rethrow) as T) : result;
  } catch (error) {
    return rethrow(error);
  }
}
