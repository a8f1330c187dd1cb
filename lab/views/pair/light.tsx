// The theorem as a picture: light falls across the axis, each shape casts a shadow on it, and a gap lets a beam through.
import type { LedgerRow, Vector } from 'oneshadow';
import type { JSX } from 'preact';
import { type Camera, sizeOf } from '../../stage/camera.js';
import { describeMargin, kindOfMargin } from '../../ui/ledger.js';
import type { Analysis } from './analysis.js';
import { Label } from './marks.js';
import { type Side, SIDES } from './model.js';
import { along, arrowPath, dot, linePath, middle, ringPath } from './paths.js';

export interface AxisProps {
  camera: Camera;
  analysis: Analysis;
  row: LedgerRow;
}

/** Pixels between the shapes and the axis that their shadows fall on. */
const WALL_GAP = 30;
/** More axes than this get no labels, which would only cover each other. */
const MOST_LABELS = 16;

const farthest = (points: Vector[], direction: Vector, sign = 1): Vector =>
  points.reduce((best, point) => (sign * dot(point, direction) > sign * dot(best, direction) ? point : best));

/** How far a point can go in a direction before it comes within some pixels of the stage's edge. */
function roomToward(camera: Camera, from: Vector, way: Vector, inset: Vector): number {
  const { min, max } = camera.visible;
  const room = (k: 'x' | 'y'): number =>
    way[k] === 0
      ? Infinity
      : ((way[k] > 0 ? max[k] - from[k] : from[k] - min[k]) - inset[k] / camera.zoom) / Math.abs(way[k]);
  return Math.min(room('x'), room('y'));
}

/** Coordinates along the axis and along the light, which shines down the screen or else to the right. */
function lighting({ camera, analysis, row: { axis, a, b } }: AxisProps): {
  ray: Vector;
  at: (onAxis: number, onRay: number) => Vector;
  lamp: number;
  wall: number;
} {
  const sign = axis.x - 0.3 * axis.y > 0 ? 1 : -1;
  const ray = { x: -sign * axis.y, y: sign * axis.x };
  const ends = Object.values(analysis.deciding).map(({ points, radius }) => dot(farthest(points, ray), ray) + radius);
  const at = (onAxis: number, onRay: number): Vector => along({ x: onAxis * axis.x, y: onAxis * axis.y }, ray, onRay);
  const center = dot(camera.center.value, ray);
  // The wall stays in sight, even if that puts it across a shape.
  const room = Math.max(0, roomToward(camera, at((a[1] + b[0]) / 2, center), ray, { x: 100, y: 38 }));
  return {
    ray,
    at,
    lamp: center - sizeOf(camera.visible),
    wall: Math.min(Math.max(...ends) + WALL_GAP / camera.zoom, center + room),
  };
}

/** What lies under the shapes: their shadows on the way to the axis, and the beam between them. */
export function Light(props: AxisProps): JSX.Element {
  const { camera, analysis, row } = props;
  const { at, lamp, wall } = lighting(props);
  const shade = (side: Side): string => {
    const { points, radius } = analysis.deciding[side];
    const edges = [-1, 1].map((sign) => along(farthest(points, row.axis, sign), row.axis, sign * radius));
    return ringPath(camera, [...edges, at(row[side][1], wall), at(row[side][0], wall)]);
  };
  // A slit is bright, but a wide gap that bright would glare.
  const brightness = Math.max(0.2, Math.min(0.95, (40 / ((row.b[0] - row.a[1]) * camera.zoom)) ** 2));
  const [near, far] = [row.a[1], row.b[0]];
  const beam = ringPath(camera, [at(near, lamp), at(far, lamp), at(far, wall), at(near, wall)]);
  return (
    <g class="overlay">
      {SIDES.map((side) => (
        <path key={side} class={`shade of-${side}`} d={shade(side)} />
      ))}
      {row.margin < 0 && <path class="glow" d={beam} opacity={brightness / 2} />}
      {row.margin < 0 && <path class="beam" d={beam} opacity={brightness} />}
    </g>
  );
}

/** What lies over them: the axis with both shadows, the separating line, and the edge that the axis comes from. */
export function Shadows(props: AxisProps): JSX.Element {
  const { camera, row } = props;
  const { ray, at, lamp, wall } = lighting(props);
  const beyond = (pixels: number): number => wall + pixels / camera.zoom;
  const between = (row.a[1] + row.b[0]) / 2;
  const [low, high] = [
    Math.min(row.a[0], row.b[0]) - 24 / camera.zoom,
    Math.max(row.a[1], row.b[1]) + 30 / camera.zoom,
  ];
  const separating = linePath(camera, [at(between, lamp), at(between, wall)]);
  const span = ([from, to]: number[], pixels: number): string =>
    linePath(camera, [at(from, beyond(pixels)), at(to, beyond(pixels))]);
  return (
    <g class={`overlay ${kindOfMargin(row.margin)}`}>
      <path class="wall" d={arrowPath(camera, at(low, wall), at(high, wall))} />
      <path class="cast of-a" d={span(row.a, -4)} />
      <path class="cast of-b" d={span(row.b, 4)} />
      {row.margin < 0 && <path class="thread" d={separating} />}
      {row.margin <= 0 && <path class="separating" d={separating} />}
      <path
        class="bracket"
        d={linePath(camera, [
          at(row.a[1], beyond(-8)),
          at(row.a[1], beyond(13)),
          at(row.b[0], beyond(13)),
          at(row.b[0], beyond(-8)),
        ])}
      />
      <Label camera={camera} at={at(between, beyond(25))} shift={{ x: 36 * ray.x, y: 0 }} class="accent">
        {describeMargin(row)}
      </Label>
      <SourceEdge {...props} />
    </g>
  );
}

const ownerOf = ({ label }: LedgerRow): Side | null => (label[1] === '#' ? (label[0] === 'A' ? 'a' : 'b') : null);

function SourceEdge({ camera, analysis, row }: AxisProps): JSX.Element | null {
  const side = ownerOf(row);
  if (!side) return null;
  const { points, radius } = analysis.deciding[side];
  const number = Number(row.label.slice(2));
  const ends = [points[number - 1], points[number % points.length]];
  const outward = dot(ends[0], row.axis) > (row[side][0] + row[side][1]) / 2 ? 1 : -1;
  const [from, to] = ends.map((end) => along(end, row.axis, outward * radius));
  const shift = { x: -24 * outward * row.axis.x, y: -15 * outward * row.axis.y };
  return (
    <g class={`of-${side}`}>
      <path class="source-edge" d={linePath(camera, [from, to])} />
      <Label
        camera={camera}
        at={middle(middle(from, to), from.y > to.y ? from : to)}
        shift={shift}
        class="accent small"
      >
        {row.label}
      </Label>
    </g>
  );
}

/** Every candidate, through the centroid of the shape that it comes from. */
export function Axes({ camera, analysis, row: chosen }: AxisProps): JSX.Element {
  const { ledger, deciding, nearest } = analysis;
  const length = 2 * sizeOf(camera.visible);
  return (
    <g class="overlay">
      {ledger.rows.map((row) => {
        const side = ownerOf(row);
        const through = side ? deciding[side].centroid : nearest.pointA;
        const isCritical = row === ledger.critical;
        // The label goes where the axis leaves the stage, on its owner's side.
        const way = side === 'a' ? { x: -row.axis.x, y: -row.axis.y } : row.axis;

        const end = along(through, way, roomToward(camera, through, way, { x: isCritical ? 48 : 22, y: 22 }));
        return (
          <g
            key={row.label}
            class={`axis of-${side} ${isCritical ? 'critical' : ''} ${row === chosen ? 'chosen' : ''}`}
          >
            <path d={linePath(camera, [along(through, way, -length), along(through, way, length)])} />
            {(isCritical || ledger.rows.length <= MOST_LABELS) && (
              <Label camera={camera} at={end} class="accent small">
                {isCritical ? `${row.label} critical` : row.label}
              </Label>
            )}
          </g>
        );
      })}
    </g>
  );
}
