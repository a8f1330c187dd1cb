// Lays a scene out flat for a picture: the floors of a 2D level side by side, or a 3D scene from three sides.
import { type Bounds, Collider, hull, type Vector } from '../../2d/index.js';
import { hullOutline } from '../../2d/shapes/primitives.js';
import { tuples } from '../../2d/shapes/shape.js';
import type { Collider as Collider3D } from '../../3d/index.js';
import type { AnyCollider as Any, AnyVector } from '../../check/dimensions.js';
import { MAX_OUTLINE_POINTS } from '../../core/limits.js';
import { Drawing } from '../../draw/index.js';
import type { Marker, SceneData } from '../../formats/index.js';

type AnyCollider = Any<SceneData>;

export interface View {
  /** The floor that it shows, or null if it shows everything. */
  floor: string | null;
  /** A stand-in for each collider that it shows, in the picture's frame. */
  outlines: Map<AnyCollider, Collider>;
  place(point: AnyVector): Vector;
}

interface Panel extends View {
  title: string;
}

type Solid = Collider3D<SceneData>;
type Projection = (point: AnyVector) => Vector;

/** Models have y up, and pictures have it down. */
const SIDES: [string, Projection][] = [
  ['front (x, y)', ({ x, y }) => ({ x, y: -y })],
  ['side (z, y)', ({ y, z = 0 }) => ({ x: z, y: -y })],
  ['top (x, z)', ({ x, z = 0 }) => ({ x, y: z })],
];
const GUTTER = 0.12;
const BATCH = 50_000;

/** What is on no floor in particular is on all of them. */
export function shows(view: Pick<View, 'floor'>, floor: string | undefined): boolean {
  return view.floor === null || !floor || floor === view.floor;
}

/** The convex outline of a solid, as seen from one side. It grows batch by batch, since a mesh has millions of points. */
function shadowOf(vertices: Float64Array, radius: number, project: Projection): Collider {
  let outline: number[] = [];
  for (let start = 0; start < vertices.length; start += 3 * BATCH) {
    for (let at = start; at < Math.min(start + 3 * BATCH, vertices.length); at += 3) {
      const { x, y } = project({ x: vertices[at], y: vertices[at + 1], z: vertices[at + 2] });
      outline.push(x, y);
    }
    outline = [...hullOutline(Float64Array.from(outline)).subarray(0, 2 * MAX_OUTLINE_POINTS)];
  }
  return new Collider(hull(tuples(Float64Array.from(outline)), { radius }));
}

function sidePanels(colliders: Solid[]): Panel[] {
  const panels = SIDES.map(([title, place]): Panel => ({ title, place, floor: null, outlines: new Map() }));
  for (const collider of colliders) {
    const local = collider.geometry.vertices();
    const vertices = new Float64Array(local.length);
    collider.pose.place(local, vertices, 0);
    for (const { outlines, place } of panels) outlines.set(collider, shadowOf(vertices, collider.radius, place));
  }
  return panels;
}

function floorPanels(colliders: Collider<SceneData>[]): Panel[] {
  const floors = [...new Set(colliders.map(({ data }) => data.floor ?? '').filter(Boolean))];
  return (floors.length > 1 ? floors : [null]).map((floor) => {
    const shown = colliders.filter(({ data }) => shows({ floor }, data.floor));
    const outlines = new Map(shown.map((collider) => [collider, new Collider(collider.shape, collider)]));
    return { title: floor ?? '', floor, outlines, place: ({ x, y }) => ({ x, y }) };
  });
}

function boundsOf(panel: Panel, markers: Marker<AnyVector>[]): Bounds {
  const drawing = new Drawing();
  for (const { bounds } of panel.outlines.values()) drawing.line(bounds.min, bounds.max);
  for (const { position, data } of markers) if (shows(panel, data.floor)) drawing.point(panel.place(position));
  return drawing.bounds as Bounds;
}

/** Puts the panels in rows, and writes their titles on the drawing. */
export function layOut(
  scene: { dimension: 2 | 3; colliders: AnyCollider[]; markers: Marker<AnyVector>[] },
  drawing: Drawing,
): View[] {
  const { dimension, colliders, markers } = scene;
  if (colliders.length === 0) return [];
  const panels = dimension === 3 ? sidePanels(colliders as Solid[]) : floorPanels(colliders as Collider<SceneData>[]);
  if (panels.length === 1) return panels;
  const boxes = panels.map((panel) => boundsOf(panel, markers));
  const gutter = GUTTER * boxes.reduce((most, { min, max }) => Math.max(most, max.x - min.x, max.y - min.y), 0);
  const columns = Math.ceil(Math.sqrt(panels.length));
  let [left, top, bottom] = [0, 0, 0];
  return panels.map(({ title, floor, outlines, place }, i) => {
    const { min, max } = boxes[i];
    if (i > 0 && i % columns === 0) [left, top] = [0, bottom + gutter];
    const [shiftX, shiftY] = [left - min.x, top - min.y];
    const shift = ({ x, y }: Vector): Vector => ({ x: x + shiftX, y: y + shiftY });
    drawing.text([left, top], title, { align: 'left', offset: [0, markers.length > 0 ? -26 : -12] });
    for (const outline of outlines.values()) outline.position = shift(outline.position);
    left += Math.max(max.x - min.x + gutter, 4 * gutter);
    bottom = Math.max(bottom, top + max.y - min.y);
    return { floor, outlines, place: (point) => shift(place(point)) };
  });
}
