import * as flat from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { CompoundBuilder, countCurved } from '../level/compound-builder.js';
import { defectOf, importPolygon } from '../level/outline.js';
import { invalid } from '../refusals.js';
import type { SceneData } from '../scene.js';
import { colliderOptions, type Factory, numbersOf } from './factory.js';
import type { Point } from './schema.js';

const tuple = (point: Point): Tuple => numbersOf(point) as Tuple;

export const factory: Readonly<Factory<flat.Shape, flat.Collider<SceneData>, flat.Vector>> = {
  shape(entry, defects, totals) {
    switch (entry.type) {
      case 'circle':
        return flat.circle(entry.radius);
      case 'box':
        return flat.box(entry.width, entry.height);
      case 'segment':
        return flat.segment(tuple(entry.a), tuple(entry.b));
      case 'capsule':
        return flat.capsule(tuple(entry.a), tuple(entry.b), entry.radius);
      case 'hull':
        return flat.hull(entry.points.map(tuple), { radius: entry.radius });
      case 'polyline':
        return flat.polyline(entry.points.map(tuple));
      case 'ellipse':
        return flat.ellipse(entry.radiusX, entry.radiusY);
      default: {
        const rings = [entry.points, ...(entry.holes ?? [])].map((ring) => ring.map(tuple));
        return importPolygon(rings, defects, totals);
      }
    }
  },
  compound(parts, shapes, totals) {
    const compound = new CompoundBuilder(totals);
    parts.forEach(({ position = [0, 0], angle = 0 }, i) => compound.add(shapes[i], ...tuple(position), angle));
    return compound.toShape();
  },
  boxedPieces: countCurved,
  collider: (shape, options) =>
    new flat.Collider(shape, colliderOptions(options, 'angle') as flat.ColliderOptions<SceneData>),
  tileGrid(shapes, entry, totals) {
    const { columns, rows, cellSize, runs } = entry;
    const tiles = [false, true, ...shapes];
    totals.add('cells', columns * rows);
    const count = runs.reduce((sum, value, i) => (i % 2 === 0 ? sum + value : sum), 0);
    const arePairs = runs.length % 2 === 0 && runs.every((value, i) => i % 2 === 0 || value < tiles.length);
    if (count !== columns * rows || !arePairs) {
      const problem = `runs must be pairs of a count and a value below ${tiles.length}, for ${columns * rows} cells in all`;
      throw invalid(`${problem}. Correct them.`);
    }
    const grid = new flat.TileGrid<SceneData>({ ...colliderOptions(entry, 'angle'), columns, rows, cellSize });
    for (let i = 0, start = 0; i < runs.length; start += runs[i], i += 2) {
      if (runs[i + 1] === 0) continue;
      for (let cell = start; cell < start + runs[i]; cell++)
        grid.set(cell % columns, Math.floor(cell / columns), tiles[runs[i + 1]]);
    }
    return grid;
  },
  vector: (point) => ({ x: tuple(point)[0], y: tuple(point)[1] }),
  defect(id, defect, { position, angle, scale }) {
    const [x, y] = defect.point;
    return defectOf(id, { ...defect, point: [x * scale.x, y * scale.y] }, { position, angle });
  },
};
