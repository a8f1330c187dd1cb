// The user's own model, stood upright and scaled to suit the scenes.
import { Collider, compound, hull, mesh, OneshadowError, type Shape } from 'oneshadow/3d';
import { Body, type Simulation } from 'oneshadow/physics3d';
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { surfaceOf } from '../../../src/inspect/surface.js';
import { addFloor, addShower } from './scenes.js';

/** The longest side, in metres. */
const [LEVEL_SIZE, BODY_SIZE] = [12, 3];
/** Decomposing more than this would hold the page up. */
const [MOST_PARTS, MOST_TRIANGLES] = [20, 50_000];

/** The corners of each part's triangles, with the model standing on the origin. */
function fitted(colliders: Collider[], up: 'y' | 'z', size: number): { parts: Vector3[][]; height: number } {
  const upright = new Matrix4().makeRotationX(up === 'z' ? -Math.PI / 2 : 0);
  const parts = colliders.map((collider) => {
    const [{ x, y, z, w }, corners] = [collider.rotation, surfaceOf(collider)];
    const rotation = new Quaternion(x, y, z, w);
    return Array.from({ length: corners.length / 3 }, (_, i) =>
      new Vector3()
        .fromArray(corners, 3 * i)
        .applyQuaternion(rotation)
        .add(collider.position)
        .applyMatrix4(upright),
    );
  });
  const all = parts.flat();
  const bounds = new Box3().setFromPoints(all);
  const [foot, sides] = [bounds.getCenter(new Vector3()).setY(bounds.min.y), bounds.getSize(new Vector3())];
  const scale = size / (Math.max(...sides) || 1);
  for (const corner of all) corner.sub(foot).multiplyScalar(scale);
  return { parts: parts.filter(({ length }) => length > 0), height: sides.y * scale };
}

const meshOf = (corners: Vector3[]): Shape =>
  mesh(
    corners.flatMap((corner) => corner.toArray()),
    undefined,
    { solid: 'auto' },
  );

export function addLevel(simulation: Simulation, colliders: Collider[], up: 'y' | 'z'): void {
  const { parts, height } = fitted(colliders, up, LEVEL_SIZE);
  addFloor(simulation);
  for (const corners of parts) simulation.add(new Collider(meshOf(corners), { data: 'a' }));
  addShower(simulation, height + 1);
}

/** Returns why it was taken as hulls, or null if it was not. */
export function addAsBody(simulation: Simulation, colliders: Collider[], up: 'y' | 'z'): string | null {
  const { parts } = fitted(colliders, up, BODY_SIZE);
  const drop = (shapeOf: (corners: Vector3[]) => Shape): Body => {
    const shape = compound(parts.map((corners) => ({ shape: shapeOf(corners) })));
    return simulation.add(new Body(new Collider(shape, { position: [0, 6, 0.5], data: 'a' })));
  };
  let reason = 'It is too detailed to split into convex pieces here';
  if (parts.length <= MOST_PARTS && parts.reduce((sum, { length }) => sum + length, 0) <= 3 * MOST_TRIANGLES) {
    try {
      drop(meshOf);
      return null;
    } catch (error) {
      if (!(error instanceof OneshadowError) || error.code !== 'not-closed') throw error;
      reason = 'It has an open surface';
    }
  }
  drop((corners) => hull(corners));
  return `${reason}, so each part is taken as its convex hull.`;
}
