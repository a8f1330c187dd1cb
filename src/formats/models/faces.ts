// Faces of any number of corners, as OBJ and PLY have them, and their triangles.
import earcut from 'earcut';
import { triangulate } from '../../2d/shapes/outline/triangulate.js';
import { OneshadowError } from '../../core/errors.js';
import { IndexList } from '../../core/lists.js';
import type { Defect } from '../scene.js';

/** Ear clipping takes quadratic time on a winding outline, so a face with more corners than this is swept instead. */
const MOST_CLIPPED = 200;

export function shortFaces(id: string, count: number): Defect<never>[] {
  const message = `Faces with fewer than three corners were left out: ${count}.`;
  return count > 0 ? [{ code: 'short-face', id, message }] : [];
}

const viewOf = ({ items, length }: IndexList): Uint32Array => new Uint32Array(items.buffer, 0, length);

/** Faces, kept until all the points are known. */
export class Faces {
  private readonly corners = new IndexList();
  private readonly ends = new IndexList();
  private faceStart = 0;

  addCorner(point: number): void {
    this.corners.push(point);
  }

  /** Ends the face and returns its number of triangles. One of fewer than three corners is dropped. */
  close(): number {
    const count = this.corners.length - this.faceStart;
    if (count < 3) {
      this.corners.length = this.faceStart;
      return 0;
    }
    this.faceStart = this.corners.length;
    this.ends.push(this.faceStart);
    return count - 2;
  }

  /** Three indices a triangle, wound as their faces are. */
  triangulate(positions: Float64Array): Uint32Array {
    const corners = viewOf(this.corners);
    if (corners.length === 3 * this.ends.length) return corners;
    const triangles = new IndexList();
    let start = 0;
    for (const end of viewOf(this.ends)) {
      const ring = corners.subarray(start, end);
      for (const corner of cutFace(ring, positions)) triangles.push(ring[corner]);
      start = end;
    }
    return viewOf(triangles);
  }
}

/** A face's triangles, as numbers of its own corners. */
function cutFace(ring: Uint32Array, positions: Float64Array): number[] {
  const outline = Array.from(ring, (_, corner) => corner);
  if (ring.length === 3) return outline;
  const flat = flatten(ring, positions);
  if (outline.slice(2).every((corner) => turn(flat, 0, corner - 1, corner) > 0)) return fan(outline);
  const triangles = cutConcave(flat);
  return triangles.concat(fillSlivers(triangles, flat));
}

function cutConcave(flat: number[]): number[] {
  if (flat.length <= 2 * MOST_CLIPPED) return earcut(flat);
  try {
    return triangulate(Float64Array.from(flat), [flat.length]).map((offset) => offset / 2);
  } catch (error) {
    // A face that is not flat may cross itself in projection. Ear clipping still covers it.
    if (error instanceof OneshadowError) return earcut(flat);
    throw error;
  }
}

function fan(loop: number[]): number[] {
  const triangles = [];
  for (let i = 2; i < loop.length; i++) triangles.push(loop[0], loop[i - 1], loop[i]);
  return triangles;
}

function turn(flat: number[], a: number, b: number, c: number): number {
  const [x, y] = [flat[2 * a], flat[2 * a + 1]];
  return (flat[2 * b] - x) * (flat[2 * c + 1] - y) - (flat[2 * b + 1] - y) * (flat[2 * c] - x);
}

/** Projects by Newell's normal: the face as seen along the axis that shows most of it, from the side where it runs anticlockwise. */
function flatten(ring: Uint32Array, positions: Float64Array): number[] {
  const offset = (corner: number, axis: number): number =>
    positions[3 * ring[corner] + (axis % 3)] - positions[3 * ring[0] + (axis % 3)];
  const areas = [0, 0, 0];
  for (let i = 2; i < ring.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      areas[axis] += offset(i - 1, axis + 1) * offset(i, axis + 2) - offset(i - 1, axis + 2) * offset(i, axis + 1);
    }
  }
  const axis = [1, 2].reduce((best, other) => (Math.abs(areas[other]) > Math.abs(areas[best]) ? other : best), 0);
  const [across, up] = areas[axis] > 0 ? [axis + 1, axis + 2] : [axis + 2, axis + 1];
  const flat = [];
  for (let i = 0; i < ring.length; i++) flat.push(offset(i, across), offset(i, up));
  return flat;
}

/**
 * Triangulation may skip corners that lie on a straight edge, but the neighbouring face still has them, which would open
 * a closed model. This fills every loop between the outline and the triangles, with triangles of no area.
 */
function fillSlivers(triangles: number[], flat: number[]): number[] {
  const count = flat.length / 2;
  // A bridge to a hole visits its two points twice.
  const places = Array.from({ length: count }, (_, corner) => `${flat[2 * corner]} ${flat[2 * corner + 1]}`);
  const cornerAt = new Map(places.map((place, corner) => [place, corner]));
  const open = places.map((): number[] => []);
  const addEdge = (start: number, end: number): void => {
    const [from, to] = [start, end].map((corner) => cornerAt.get(places[corner]) as number);
    const opposite = open[to].lastIndexOf(from);
    if (opposite >= 0) open[to].splice(opposite, 1);
    else open[from].push(to);
  };
  for (let corner = 0; corner < count; corner++) addEdge(corner, (corner + 1) % count);
  triangles.forEach((corner, i) => addEdge(triangles[i % 3 === 2 ? i - 2 : i + 1], corner));
  const loops = [];
  const placeInPath = new Int32Array(count).fill(-1);
  for (let first = 0; first < count; first++) {
    const path = [first];
    placeInPath[first] = 0;
    for (let at = open[first].pop(); at !== undefined; at = open[at].pop()) {
      // Each loop is cut off as soon as it closes, since a fan over two that share a corner would have area.
      if (placeInPath[at] >= 0) {
        const loop = path.splice(placeInPath[at]);
        for (const corner of loop) placeInPath[corner] = -1;
        loops.push(loop);
      }
      placeInPath[at] = path.push(at) - 1;
    }
    placeInPath[first] = -1;
  }
  return loops.flatMap(fan);
}
