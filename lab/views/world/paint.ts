// Straight onto the canvas, in few calls: there may be 50,000 bodies and as many cells.
import type { inspectBroadPhase } from '../../../src/inspect/broad-phase.js';
import type { Palette } from '../../shell/theme.js';
import type { Camera } from '../../stage/camera.js';
import type { Swarm } from './swarm.js';

export type Inspection = ReturnType<typeof inspectBroadPhase>;

/** Bodies smaller than this, in pixels, are drawn as specks. */
const SPECK = 2.6;
/** Cells smaller than this would only make a flat tint. */
const SMALLEST_CELL = 7;

export function paintRegions(
  context: CanvasRenderingContext2D,
  camera: Camera,
  colors: Palette,
  { regions }: Inspection,
): void {
  const [{ min: low, max: high }, { zoom }] = [camera.visible, camera];
  context.strokeStyle = colors.a;
  context.lineWidth = 1 / zoom;
  context.globalAlpha = 0.32;
  for (const { min, max } of regions) {
    if (max[0] < low.x || min[0] > high.x || max[1] < low.y || min[1] > high.y) continue;
    const [x, y] = [Math.max(min[0], low.x - 2 / zoom), Math.max(min[1], low.y - 2 / zoom)];
    const [width, height] = [Math.min(max[0], high.x + 2 / zoom) - x, Math.min(max[1], high.y + 2 / zoom) - y];
    if (Math.max(width, height) * zoom >= SMALLEST_CELL) context.strokeRect(x, y, width, height);
  }
  context.globalAlpha = 1;
}

/** A body that hits another is filled, and one that does not is hollow; as a speck it is the larger. */
export function paintBodies(context: CanvasRenderingContext2D, camera: Camera, colors: Palette, swarm: Swarm): void {
  const [{ min, max }, { zoom }] = [camera.visible, camera];
  context.lineWidth = 1 / zoom;
  for (const isHit of [false, true]) {
    context.fillStyle = context.strokeStyle = isHit ? colors.overlap : colors.muted;
    for (const collider of swarm.colliders) {
      const { x, y, size, hitAt } = collider.data;
      if ((hitAt === swarm.steps) !== isHit) continue;
      if (x + 2 * size < min.x || x - 2 * size > max.x || y + 2 * size < min.y || y - 2 * size > max.y) continue;
      if (size * zoom < SPECK) {
        const half = (isHit ? 0.9 : 0.55) * size;
        context.fillRect(x - half, y - half, 2 * half, 2 * half);
        continue;
      }
      context.beginPath();
      if (collider.radius > 0) context.arc(x, y, collider.radius, 0, 2 * Math.PI);
      else for (const corner of collider.vertices()) context.lineTo(corner.x, corner.y);
      context.closePath();
      context.globalAlpha = isHit ? 0.7 : 1;
      if (isHit) context.fill();
      else context.stroke();
    }
    context.globalAlpha = 1;
  }
}
