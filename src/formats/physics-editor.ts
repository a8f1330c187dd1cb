// Bodies from PhysicsEditor's exporter for Phaser (Matter.js).
import { Collider, hull, type Shape } from '../2d/index.js';
import { checkPointCount } from '../2d/math/vector.js';
import type { Tuple } from '../2d/shapes/shape.js';
import { type Fields, isRecord } from './fields.js';
import { UniqueIds } from './ids.js';
import { shapeOf, unmoved } from './level/figure.js';
import { defectOf, type ShapeDefect, importPolygon } from './level/outline.js';
import { Totals } from './limits.js';
import { materialOf } from './material.js';
import type { Scene2D, Selectors } from './scene.js';
import { isSet, Selection } from './selection.js';

const ORIGIN = { position: { x: 0, y: 0 } };

function shapesOf(fixture: Fields, defects: ShapeDefect[], totals: Totals): Shape[] {
  if (fixture.has('circle')) {
    const circle = fixture.child('circle');
    circle.at(() => totals.add('outlineCorners', 1));
    return [hull([[circle.number('x', 0), circle.number('y', 0)]], { radius: circle.size('radius') })];
  }
  return fixture.list('vertices').flatMap((points, i) => {
    const piece = fixture.inner(`polygon ${i + 1}`, { points });
    piece.at(() => checkPointCount('polygon', piece.list('points').length));
    piece.at(() => totals.add('outlineCorners', piece.list('points').length));
    const ring = piece.children('points').map((point): Tuple => [point.number('x'), point.number('y')]);
    return ring.length > 0 ? [piece.at(() => importPolygon([ring], defects, totals))] : [];
  });
}

/** The fixtures of each collider that a body makes. A collider cannot be a sensor in part, so those go apart. */
function split(key: string, fixtures: Fields[]): { name: string; fixtures: Fields[]; sensor: boolean }[] {
  const sensors = fixtures.filter(({ raw }) => isSet(raw.isSensor));
  const solid = fixtures.filter(({ raw }) => !isSet(raw.isSensor));
  if (solid.length === 0) return [{ name: key, fixtures, sensor: sensors.length > 0 }];
  const apart = sensors.map((one) => ({
    name: `${key}/${one.text('label') || 'sensor'}`,
    fixtures: [one],
    sensor: true,
  }));
  return [{ name: key, fixtures: solid, sensor: false }, ...apart];
}

export function read(root: Fields, selectors: Selectors): Scene2D {
  const scene: Scene2D = { dimension: 2, unit: null, colliders: [], markers: [], defects: [], layers: [], matched: [] };
  const selection = new Selection(selectors);
  const [ids, totals] = [new UniqueIds(), new Totals()];
  const keys = Object.keys(root.raw).filter((key) => key !== 'generator_info');
  // Bodies keep their keys, whatever a sensor is called.
  for (const key of keys) ids.take(key);
  for (const key of keys) {
    const body = root.inner(`body ${JSON.stringify(key)}`, root.raw[key]);
    if (body.raw.type !== 'fromPhysicsEditor') throw body.wrong('type', '"fromPhysicsEditor"');
    const filter = body.child('collisionFilter');
    const settings = Object.entries(body.raw).filter(([name, value]) => name !== 'type' && !Array.isArray(value));
    const properties = Object.fromEntries(settings.filter(([, value]) => !isRecord(value)));
    properties.group = filter.integer('group', 0);
    const label = body.text('label');
    if (!selection.selects({ layers: [key], classes: [label], properties })) continue;
    for (const { name, fixtures, sensor } of split(key, body.children('fixtures'))) {
      const id = name === key ? key : ids.take(name);
      const defects: ShapeDefect[] = [];
      const parts = fixtures.flatMap((fixture) => shapesOf(fixture, defects, totals)).map(unmoved);
      for (const defect of defects) scene.defects.push(defectOf(id, defect, ORIGIN));
      if (parts.length === 0) {
        scene.defects.push({ code: 'empty-body', id, message: 'It has no shapes, so it was left out.' });
        continue;
      }
      const material = materialOf({ properties });
      const data = { name: label || key, layer: '', class: '', properties: { ...properties }, ...material };
      const [category, mask] = [filter.integer('category', 1), filter.integer('mask', -1)];
      const options = { id, data, sensor, category, mask, static: isSet(body.raw.isStatic) };
      scene.colliders.push(body.at(() => new Collider(shapeOf(parts), options)));
    }
  }
  if (scene.colliders.length === 0) {
    const noShapes = 'no body has a shape. Trace some in PhysicsEditor, and publish again.';
    throw root.error(selection.isGiven ? selection.whyEmpty(keys) : noShapes, 'nothing-solid');
  }
  return { ...scene, matched: selection.matched, defects: [...scene.defects, ...selection.unmatched] };
}
