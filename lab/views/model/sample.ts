// The model that the view starts with: a pulley on a shaft, with two mistakes in it.
import type { FileSet } from '../../files/file-set.js';

type Point = [x: number, y: number, z: number];

/** Closed rings of points, each joined to the next and the last to the first, as OBJ text. */
function loft(name: string, rings: Point[][]): string {
  const [count, around] = [rings.length * rings[0].length, rings[0].length];
  const corner = (ring: number, step: number): number => (ring % rings.length) * around + (step % around) - count;
  const faces = rings.flatMap((points, ring) =>
    points.map(
      (_, step) =>
        `f ${corner(ring, step)} ${corner(ring, step + 1)} ${corner(ring + 1, step + 1)} ${corner(ring + 1, step)}`,
    ),
  );
  return [`o ${name}`, ...rings.flat().map((point) => `v ${point.join(' ')}`), ...faces].join('\n');
}

const [STEPS, AXLE_HEIGHT] = [48, 30];
/** Of a bearing. It puts the bottom corners on two of the steps. */
const HALF_WIDTH = AXLE_HEIGHT * Math.tan(Math.PI / 6);

/** A ring about the axle, whose radius may vary with the direction. */
function ring(x: number, radius: number | ((up: number, across: number) => number)): Point[] {
  return Array.from({ length: STEPS }, (_, step) => {
    const [up, across] = [Math.cos((2 * Math.PI * step) / STEPS), Math.sin((2 * Math.PI * step) / STEPS)];
    const reach = typeof radius === 'number' ? radius : radius(up, across);
    return [x, Number((AXLE_HEIGHT + reach * up).toFixed(4)), Number((reach * across).toFixed(4))];
  });
}

const tube = (name: string, from: number, to: number, bore: number, outside: Parameters<typeof ring>[1]): string =>
  loft(name, [ring(from, bore), ring(from, outside), ring(to, outside), ring(to, bore)]);

/** Round above the axle and square below it. */
const pedestal = (up: number, across: number): number =>
  up >= 0 ? HALF_WIDTH : Math.min(AXLE_HEIGHT / -up, HALF_WIDTH / Math.abs(across));

/** A frame on the floor, with a window for the pulley that is a little too short. */
function base(): string {
  const rectangle = (y: number, x: number, z: number): Point[] => [[x, y, z], [x, y, -z], [-x, y, -z], [-x, y, z]]; // prettier-ignore
  return loft('base', [rectangle(-6, 12, 10), rectangle(-6, 56, 30), rectangle(0, 56, 30), rectangle(0, 12, 10)]);
}

function sampleModel(): string {
  const pulley = [[-8, 6], [-8, 34], [-5, 34], [-2, 27], [2, 27], [5, 34], [8, 34], [8, 6]]; // prettier-ignore
  return [
    base(),
    tube('left bearing', -48, -34, 6, pedestal),
    tube('right bearing', 34, 48, 6, pedestal),
    tube('shaft', -62, 70, 2, 6),
    loft(
      'pulley',
      pulley.map(([x, radius]) => ring(x, radius)),
    ),
    tube('spacer', -34, -8, 6.5, 9),
    tube('collar', 27, 35.5, 6.5, 11),
  ].join('\n');
}

export const SAMPLE: FileSet = { paths: ['pulley.obj'], files: [new File([sampleModel()], 'pulley.obj')] };
