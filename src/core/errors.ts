/** Why a call was refused. A code keeps its meaning for good; later releases may add more. */
export type ErrorCode =
  | 'not-finite'
  | 'out-of-range'
  | 'invalid-argument'
  | 'invalid-shape'
  | 'crossing-edges'
  | 'not-closed'
  | 'invalid-state'
  | 'limit-exceeded'
  | 'unsupported'
  | 'unsupported-version'
  | 'damaged-data'
  | 'unreadable-file'
  | 'invalid-file'
  | 'nothing-solid';

/** A refusal. The message says what was wrong, where, and what to do; whatever was called stays as it was. */
export class OneshadowError extends Error {
  override readonly name = 'OneshadowError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The error for a turning sweep that has used up `MAX_SWEEP_STEPS`. */
export function tooManySteps(): OneshadowError {
  const problem = 'sweep: the motion turns so often beside an obstacle that it is past the limit of 100,000 steps';
  return new OneshadowError('limit-exceeded', `${problem}. Sweep it in shorter stretches.`);
}
