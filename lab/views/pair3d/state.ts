// The two shapes of the view, as its link holds them, and what the library says about them.
import {
  box,
  capsule,
  type Closest,
  closest,
  Collider,
  compound,
  cone,
  contacts,
  cylinder,
  ellipsoid,
  explain,
  hull,
  type Ledger,
  type Manifold,
  type Penetration,
  penetration,
  segment,
  type Shape,
  sphere,
} from 'oneshadow/3d';
import { Euler, MathUtils, Quaternion } from 'three';
import * as v from 'valibot';
import { magnitudeOf } from '../../ui/format.js';

const diamond = (reach: number, y: number): Triple[] => [[reach, y, 0], [0, y, reach], [-reach, y, 0], [0, y, -reach]]; // prettier-ignore

const SHAPES = {
  box: box(2, 1.25, 1.5),
  beam: box(3.5, 0.75, 0.75),
  tetrahedron: hull([[1.25, -0.5, 0], [-0.625, -0.5, 1], [-0.625, -0.5, -1], [0, 1.25, 0]]), // prettier-ignore
  gem: hull([...diamond(0.625, 0.75), ...diamond(1.25, 0.25), [0, -1.125, 0]]),
  sphere: sphere(0.9),
  capsule: capsule([0, -0.7, 0], [0, 0.7, 0], 0.55),
  segment: segment([-1.5, 0, 0], [1.5, 0, 0]),
  cylinder: cylinder(0.8, 1.8),
  cone: cone(1, 2),
  ellipsoid: ellipsoid(1.3, 0.7, 0.9),
  arch: compound([
    { shape: box(0.5, 1.5, 1), position: [-1, -0.25, 0] },
    { shape: box(0.5, 1.5, 1), position: [1, -0.25, 0] },
    { shape: box(2.5, 0.5, 1), position: [0, 0.75, 0] },
  ]),
} satisfies Record<string, Shape>;

export type Kind = keyof typeof SHAPES;
export const KINDS = Object.keys(SHAPES) as Kind[];

const within = (limit: number): v.GenericSchema<number> => v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit));
const triple = v.tuple([within(1e6), within(1e6), within(1e6)]);
/** `turn` is in degrees about the shape's own x, then y, then z. */
const body = v.object({
  kind: v.picklist(KINDS),
  position: triple,
  turn: triple,
  size: v.pipe(within(1e3), v.minValue(0.01)),
});
export const pairSchema = v.object({
  a: body,
  b: body,
  /** The shape that is being edited. */
  side: v.optional(v.picklist(['a', 'b']), 'b'),
  /** The label of the ledger's row that is kept on show. */
  axis: v.optional(v.nullable(v.string()), null),
});

export type Triple = [number, number, number];
export type Body = v.InferOutput<typeof body>;
export type Pair = Record<'a' | 'b', Body>;

const at = (kind: Kind, position: Triple, turn: Triple = [0, 0, 0]): Body => ({ kind, position, turn, size: 1 });

export const PRESETS: Record<string, Pair> = {
  'Two boxes': { a: at('box', [-1.3, 0, 0], [0, 20, 8]), b: at('box', [1.6, 0.3, 0], [25, -30, 20]) },
  'Edge past edge': { a: at('beam', [0, -0.5, 0], [45, 10, 0]), b: at('beam', [0, 0.95, 0], [-8, 80, 40]) },
  Overlap: { a: at('box', [-0.8, 0, 0], [0, 20, 0]), b: at('gem', [0.65, -0.2, -0.55], [10, 25, -8]) },
  'Flush stack': { a: at('box', [0, -0.625, 0]), b: at('box', [0.5, 0.625, 0.25], [0, 30, 0]) },
  Curves: { a: at('cylinder', [-1, 0, 0], [0, 0, 20]), b: at('capsule', [0.9, 0.2, 0], [-20, 0, -25]) },
};

export function rotationOf({ turn }: Body): Quaternion {
  return new Quaternion().setFromEuler(new Euler(...(turn.map(MathUtils.degToRad) as Triple)));
}

export function turnOf(rotation: Quaternion): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(rotation);
  return [x, y, z].map((angle) => Math.round(MathUtils.radToDeg(angle))) as Triple;
}

export interface Answers {
  a: Collider;
  b: Collider;
  /** The largest coordinate, which says how small a length is mere rounding. */
  size: number;
  ledger: Ledger;
  push: Penetration | null;
  nearest: Closest;
  manifolds: Manifold[];
}

export function ask(pair: Pair): Answers {
  const [a, b] = [pair.a, pair.b].map(
    (body) =>
      new Collider(SHAPES[body.kind], {
        position: body.position,
        rotation: rotationOf(body).toArray(),
        scale: body.size,
      }),
  );
  return {
    a,
    b,
    size: magnitudeOf(a.bounds, b.bounds),
    ledger: explain(a, b),
    push: penetration(a, b),
    nearest: closest(a, b),
    manifolds: contacts(a, b) ?? [],
  };
}
