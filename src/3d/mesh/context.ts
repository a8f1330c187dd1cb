import { Exposure } from './exposure.js';
import { Locator } from './locator.js';
import { NearestTriangle } from './nearest.js';
import { MeshRayCaster } from './ray.js';
import { Gap } from './triangle-distance.js';
import { TrianglePairs } from './triangle-pairs.js';

/** The searches over a mesh's triangles, each with its own scratch. */
export class MeshContext {
  readonly locator = new Locator();
  readonly exposure = new Exposure(this.locator);
  readonly nearest = new NearestTriangle(this.exposure);
  readonly rays = new MeshRayCaster();
  readonly pairs = new TrianglePairs();
  readonly gap = new Gap();
}
