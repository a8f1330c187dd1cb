// Edits to a shape's recipe. Each returns a new one.
import { powerOfTenBelow, snap } from '../../ui/round.js';
import { type Body, colliderOf, type Recipe, type XY } from './model.js';

/** A corner by its ring, of which the outline is 0 and the holes follow, and its place there. */
export interface Corner {
  ring: number;
  index: number;
}

export function ringsOf(recipe: Recipe): XY[][] {
  if (recipe.type === 'polygon') return [recipe.points, ...recipe.holes];
  if ('points' in recipe) return [recipe.points];
  return 'a' in recipe ? [[recipe.a, recipe.b]] : [];
}

const editRing = (recipe: Recipe, ring: number, edit: (points: XY[]) => XY[]): Recipe =>
  withRings(
    recipe,
    ringsOf(recipe).map((each, i) => (i === ring ? edit(each) : each)),
  );

export const moveCorner = (recipe: Recipe, { ring, index }: Corner, to: XY): Recipe =>
  editRing(recipe, ring, (points) => points.map((point, i) => (i === index ? to : point)));

export const canRemove = (recipe: Recipe, { ring }: Corner): boolean =>
  'points' in recipe && ringsOf(recipe)[ring]?.length > (recipe.type === 'polygon' ? 3 : 2);

export const removeCorner = (recipe: Recipe, corner: Corner): Recipe =>
  canRemove(recipe, corner) ? editRing(recipe, corner.ring, (points) => points.toSpliced(corner.index, 1)) : recipe;

/** The middle of the edge that leaves a corner, if a corner can be added there. */
export function middleAfter(recipe: Recipe, { ring, index }: Corner): XY | null {
  const points = ringsOf(recipe)[ring];
  if (!('points' in recipe) || !points?.[index]) return null;
  if (recipe.type === 'polyline' && index === points.length - 1) return null;
  const [from, to] = [points[index], points[(index + 1) % points.length]];
  return [0, 1].map((axis) => Number(((from[axis] + to[axis]) / 2).toPrecision(12))) as XY;
}

export function addCorner(recipe: Recipe, after: Corner): Recipe {
  const middle = middleAfter(recipe, after);
  return middle ? editRing(recipe, after.ring, (points) => points.toSpliced(after.index + 1, 0, middle)) : recipe;
}

/** A shape of the same type with other corners. Only a polygon has holes; a hull takes them as more points. */
export function withRings(recipe: Recipe, [points, ...holes]: XY[][]): Recipe {
  if (recipe.type === 'polygon') return { ...recipe, points, holes };
  if (recipe.type === 'hull') return { ...recipe, points: [points, ...holes].flat() };
  if (holes.length > 0) throw new Error(`These are ${holes.length + 1} lists of points. Only a polygon has holes.`);
  if (recipe.type === 'polyline') return { ...recipe, points };
  return 'a' in recipe ? { ...recipe, a: points[0], b: points[1] } : recipe;
}

/** Half the width and height of a recipe, valid or not. */
export function reachOf(shape: Recipe): XY {
  const unmoved: Body = { shape, position: [0, 0], angle: 0, scale: [1, 1] };
  try {
    const { min, max } = colliderOf(unmoved).bounds;
    return [(max.x - min.x) / 2, (max.y - min.y) / 2];
  } catch {
    const points = ringsOf(shape).flat();
    return [0, 1].map((axis) => points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0)) as XY;
  }
}

/** A shape of another type and about the same size, with the same corners if both types have them. */
export function changeType(recipe: Recipe, type: Recipe['type']): Recipe {
  const reach = reachOf(recipe);
  const size = Math.max(...reach) || 50;
  const round = (length: number): number => snap(length, powerOfTenBelow(size / 50));
  const [x, y] = reach.map((half) => round(Math.max(half, size / 2)));
  const corners: XY[] = [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
  const points = 'points' in recipe && recipe.points.length > 2 ? recipe.points : corners;
  const recipes: Record<Recipe['type'], Recipe> = {
    polygon: { type: 'polygon', points, holes: [] },
    hull: { type: 'hull', points, radius: 0 },
    polyline: { type: 'polyline', points },
    box: { type: 'box', width: 2 * x, height: 2 * y },
    circle: { type: 'circle', radius: round((x + y) / 2) },
    ellipse: { type: 'ellipse', radiusX: x, radiusY: Math.min(y, round(0.7 * x)) },
    capsule: { type: 'capsule', a: [round(-0.6 * x), 0], b: [round(0.6 * x), 0], radius: round(0.4 * x) },
    segment: { type: 'segment', a: [-x, 0], b: [x, 0] },
    compound: recipe,
  };
  return recipes[type];
}
