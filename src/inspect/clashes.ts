// Which parts of a 3D model cut into each other, mate, or come close. The command line and the lab share it.
import {
  type Bounds,
  closest,
  type Collider,
  penetration,
  relate,
  type Relation,
  trianglePairs,
  type Vector,
  World,
} from '../3d/index.js';
import { isWithin, measureClash } from '../3d/mesh/clash.js';
import { obeysMasks } from '../world/filter.js';
import { facetingAt } from './faceting.js';

export interface Clash {
  relation: Relation;
  depth: number;
  /** A unit vector from `a` to `b`. */
  normal: Vector;
  /** Where the clash is deepest, a point of contact, or the middle of the gap. */
  point: Vector;
  distance: number;
  /** For a clash of two meshes, how many pairs of triangles meet, and which of each mesh those are. */
  triangles?: number;
  sides?: [Set<number>, Set<number>];
  /** Given where the facets of a round hole account for the depth: how far they stand proud of the true curve. */
  faceting?: number;
  /** A few words on what kind of clash it is. */
  note?: string;
}

export interface Limits {
  /** Overlaps up to this deep are mates. */
  tolerance: number;
  /** Gaps up to this wide are mates: the rounding of a file parts faces as often as it sinks them. */
  rounding: number;
  /** Gaps under this wide are reported. */
  clearance: number;
}

const AXES = ['x', 'y', 'z'] as const;
/** Models come as float32, or as text and matrices of six digits. Their errors add up to under this much of their size. */
const MODEL_ROUNDING = 1e-5;
/** Two steps of float32, as a fraction of a coordinate. */
const FLOAT_ROUNDING = 2 ** -22;
/** A model far from its origin may have been saved as doubles, so the allowance for float32 stops at this much of its size. */
const MOST_ROUNDING = 1e-3;

/** The facets of one hole are not all equally wide. */
const SAG_ALLOWANCE = 1.1;

const isMesh = (collider: Collider): boolean => collider.shape.type === 'mesh';
const vectorOf = (part: (axis: keyof Vector) => number): Vector => ({ x: part('x'), y: part('y'), z: part('z') });

export function extentOf(colliders: readonly Collider[]): Bounds {
  const all = colliders.map(({ bounds }) => bounds);
  return {
    min: vectorOf((axis) => all.reduce((least, { min }) => Math.min(least, min[axis]), Infinity)),
    max: vectorOf((axis) => all.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity)),
  };
}

/** The depth that the rounding of a model file can account for, to two digits. It is 0 for a scene with no meshes. */
export function modelRounding(colliders: readonly Collider[]): number {
  if (!colliders.some(isMesh)) return 0;
  const { min, max } = extentOf(colliders);
  const size = Math.max(...AXES.map((axis) => max[axis] - min[axis]));
  const reach = Math.max(...AXES.flatMap((axis) => [-min[axis], max[axis]]));
  const rounding = Math.max(MODEL_ROUNDING * size, Math.min(FLOAT_ROUNDING * reach, MOST_ROUNDING * size));
  return Number(rounding.toPrecision(2));
}

/** Finds the colliders whose boxes come near one another's. It holds them in a world of its own until `release`. */
export class Neighbors {
  private readonly world = new World();
  private readonly colliders: readonly Collider[];
  private readonly numbers: Map<Collider, number>;
  private readonly reach: number;

  constructor(colliders: readonly Collider[], reach: number) {
    this.colliders = colliders;
    this.numbers = new Map(colliders.map((collider, i) => [collider, i]));
    this.reach = reach;
    for (const collider of colliders) this.world.add(collider);
  }

  /** The numbers of the others that are near one collider, and that the masks allow, in order. */
  of(number: number): number[] {
    const collider = this.colliders[number];
    const { min, max } = collider.bounds;
    const box = Float64Array.from([
      ...AXES.map((axis) => min[axis] - this.reach),
      ...AXES.map((axis) => max[axis] + this.reach),
    ]);
    const found: Collider[] = [];
    found.length = this.world.gather(box, found);
    const others = found.filter((other) => other !== collider && obeysMasks(collider, other));
    return others.map((other) => this.numbers.get(other) as number).sort((m, n) => m - n);
  }

  /** Each pair once, the lower number first. */
  pairs(): [number, number][] {
    return this.colliders.flatMap((_, a) => this.of(a).flatMap((b): [number, number][] => (a < b ? [[a, b]] : [])));
  }

  release(): void {
    this.world.clear();
  }
}

/** With no tolerance the exact verdict stands, even where the depth rounds to nothing. */
const isMate = (relation: Relation, depth: number, tolerance: number): boolean =>
  tolerance > 0 ? depth <= tolerance : relation === 'touching';

function examineMeshes(a: Collider, b: Collider, tolerance: number): Clash | null {
  const found = measureClash(a, b, tolerance);
  if (!found) return null;
  const { normal, point, shared } = found;
  const depth = Math.max(found.depth, shared);
  if (isMate(found.relation, depth, tolerance)) return { relation: 'touching', depth: 0, normal, point, distance: 0 };
  const crossings = trianglePairs(a, b);
  const side = (which: number): Set<number> => new Set(crossings.filter((_, i) => i % 2 === which));
  const sides: Clash['sides'] = [side(0), side(1)];
  const clash: Clash = {
    relation: 'overlapping',
    depth,
    normal,
    point,
    distance: 0,
    triangles: crossings.length / 2,
    sides,
  };
  if (crossings.length === 0) return { ...clash, note: 'one is wholly inside the other' };
  if (shared > found.depth) return { ...clash, note: 'they coincide' };
  const sag = Math.max(facetingAt(a, sides[0], clash), facetingAt(b, sides[1], clash));
  if (sag > 0 && depth <= SAG_ALLOWANCE * sag + tolerance) return { ...clash, faceting: sag, note: 'within faceting' };
  const isOpen = [a, b].some(({ shape: { definition } }) => definition.type === 'mesh' && !definition.solid);
  return isOpen ? { ...clash, note: 'open surface' } : clash;
}

function examineShapes(a: Collider, b: Collider, tolerance: number): Clash | null {
  const push = penetration(a, b);
  if (!push) return null;
  const place = { normal: push.normal, point: closest(a, b).pointA, distance: 0 };
  if (isMate(relate(a, b), push.depth, tolerance)) return { relation: 'touching', depth: 0, ...place };
  return { relation: 'overlapping', depth: push.depth, ...place };
}

/** How two colliders lie, or null if they are well apart. */
export function examine(a: Collider, b: Collider, { tolerance, rounding, clearance }: Limits): Clash | null {
  const meeting = (isMesh(a) && isMesh(b) ? examineMeshes : examineShapes)(a, b, tolerance);
  if (meeting || !isWithin(a, b, Math.max(rounding, clearance))) return meeting;
  const { distance, pointA, pointB } = closest(a, b);
  if (distance > rounding && distance >= clearance) return null;
  const gap = Math.hypot(...AXES.map((axis) => pointB[axis] - pointA[axis]));
  const normal = gap > 0 ? vectorOf((axis) => (pointB[axis] - pointA[axis]) / gap) : { x: 1, y: 0, z: 0 };
  const point = vectorOf((axis) => (pointA[axis] + pointB[axis]) / 2);
  return { relation: distance > rounding ? 'separate' : 'touching', depth: 0, normal, point, distance };
}
