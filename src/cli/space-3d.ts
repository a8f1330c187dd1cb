import { OneshadowError } from '../core/errors.js';
import { roundingOf, type Space } from './space.js';

function refuse(): never {
  throw new OneshadowError('unsupported', '3D scenes cannot be checked yet.');
}

export const space: Space = {
  findPairs: refuse,
  defaultTolerance: roundingOf,
  explain: refuse,
  penetration: refuse,
  closest: refuse,
};
