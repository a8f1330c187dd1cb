// The pair as plain data, which is what links hold, and the colliders that it stands for.
import * as oneshadow from 'oneshadow';
import { Collider, type Shape, type Vector } from 'oneshadow';
import * as v from 'valibot';

export type XY = [number, number];
export type Side = 'a' | 'b';
export const SIDES = ['a', 'b'] as const;

const number = v.pipe(v.number(), v.finite());
const xy = v.tuple([number, number]);
const ring = v.array(xy);
const simpleSchemas = [
  v.object({ type: v.literal('polygon'), points: ring, holes: v.array(ring) }),
  v.object({ type: v.literal('hull'), points: ring, radius: number }),
  v.object({ type: v.literal('polyline'), points: ring }),
  v.object({ type: v.literal('box'), width: number, height: number }),
  v.object({ type: v.literal('circle'), radius: number }),
  v.object({ type: v.literal('ellipse'), radiusX: number, radiusY: number }),
  v.object({ type: v.literal('capsule'), a: xy, b: xy, radius: number }),
  v.object({ type: v.literal('segment'), a: xy, b: xy }),
] as const;

/** The arguments of a shape's constructor. Unlike a shape, it may be invalid. */
export type Recipe =
  | v.InferOutput<(typeof simpleSchemas)[number]>
  | { type: 'compound'; parts: { shape: Recipe; position: XY; angle: number }[] };

const recipeSchema: v.GenericSchema<Recipe> = v.variant('type', [
  ...simpleSchemas,
  v.object({
    type: v.literal('compound'),
    parts: v.array(v.object({ shape: v.lazy(() => recipeSchema), position: xy, angle: number })),
  }),
]);
const tracingSchema = v.object({ threshold: number, tolerance: number });
const bodySchema = v.object({
  id: v.optional(v.string()),
  shape: recipeSchema,
  position: xy,
  angle: number,
  scale: xy,
  /** How it was traced from the picture that its id names. */
  tracing: v.optional(tracingSchema),
});

export const pairSchema = v.object({
  a: bodySchema,
  b: bodySchema,
  /** The shape that is being edited. */
  side: v.optional(v.picklist(SIDES), 'b'),
  tab: v.optional(v.picklist(['axes', 'gjk']), 'axes'),
  showAxes: v.optional(v.boolean(), false),
  /** The label of the ledger's row that is kept on show. */
  axis: v.optional(v.nullable(v.string()), null),
  /** The step of GJK that is on show. */
  step: v.optional(v.pipe(number, v.integer(), v.minValue(0)), 0),
});

export type Tracing = v.InferOutput<typeof tracingSchema>;
export type Body = v.InferOutput<typeof bodySchema>;
export type Pair = v.InferOutput<typeof pairSchema>;

export const DEGREE = Math.PI / 180;

export function shapeOf(recipe: Recipe): Shape {
  switch (recipe.type) {
    case 'polygon':
      return oneshadow.polygon(recipe.points, { holes: recipe.holes });
    case 'hull':
      return oneshadow.hull(recipe.points, { radius: recipe.radius });
    case 'polyline':
      return oneshadow.polyline(recipe.points);
    case 'box':
      return oneshadow.box(recipe.width, recipe.height);
    case 'circle':
      return oneshadow.circle(recipe.radius);
    case 'ellipse':
      return oneshadow.ellipse(recipe.radiusX, recipe.radiusY);
    case 'capsule':
      return oneshadow.capsule(recipe.a, recipe.b, recipe.radius);
    case 'segment':
      return oneshadow.segment(recipe.a, recipe.b);
    case 'compound':
      return oneshadow.compound(recipe.parts.map((part) => ({ ...part, shape: shapeOf(part.shape) })));
  }
}

/** Dragging keeps the recipe, so a large outline is cut into pieces only once. */
const shapes = new WeakMap<Recipe, Shape>();

/** Throws the library's own refusal for an invalid body. */
export function colliderOf({ shape: recipe, id, position, angle, scale }: Body): Collider {
  const shape = shapes.get(recipe) ?? shapeOf(recipe);
  shapes.set(recipe, shape);
  return new Collider(shape, { id, position, angle, scale });
}

export function recipeOf({ definition }: Pick<Shape, 'definition'>): Recipe {
  if (definition.type !== 'compound') return v.parse(recipeSchema, definition);
  const parts = definition.parts.map(({ shape, position: [x, y], angle }) => ({
    shape: recipeOf(shape),
    position: [x, y] as XY,
    angle,
  }));
  return { type: 'compound', parts };
}

export function bodyOf({ id, shape, position, angle, scale }: Collider, recipe = recipeOf(shape)): Body {
  return {
    id: id?.toString(),
    shape: recipe,
    position: [position.x, position.y],
    angle,
    scale: [scale.x, scale.y],
  };
}

// The corners of an invalid outline must be shown and dragged too, and it has no collider to place them.

export function toWorld({ position, angle, scale }: Body, local: XY): Vector {
  const [x, y, cos, sin] = [local[0] * scale[0], local[1] * scale[1], Math.cos(angle), Math.sin(angle)];
  return { x: position[0] + cos * x - sin * y, y: position[1] + sin * x + cos * y };
}

export function toLocal({ position, angle, scale }: Body, world: Vector): XY {
  const [x, y, cos, sin] = [world.x - position[0], world.y - position[1], Math.cos(angle), Math.sin(angle)];
  return [(cos * x + sin * y) / (scale[0] || 1), (cos * y - sin * x) / (scale[1] || 1)];
}
