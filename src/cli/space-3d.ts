import { closest, type Collider, explain, penetration } from '../3d/index.js';
import type { SceneData } from '../formats/index.js';
import { defaultTolerance, findClashes } from './clash/index.js';
import type { Space } from './space.js';

export const space: Space<Collider<SceneData>> = {
  findPairs: findClashes,
  defaultTolerance,
  explain,
  penetration,
  closest,
};
