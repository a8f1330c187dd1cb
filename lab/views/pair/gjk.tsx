import type { Bounds } from 'oneshadow';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { type GjkTrace, gjkSteps } from '../../../src/inspect/gjk.js';
import { boundsAround, Camera, sizeOf } from '../../stage/camera.js';
import { Stage } from '../../stage/stage.js';
import { formatLength } from '../../ui/format.js';
import type { Analysis } from './analysis.js';
import type { Editor } from './editor.js';
import { Dot, Label, Paper, ScaleBar } from './marks.js';
import { along, arrowPath, linePath, piecePath, ringPath } from './paths.js';

const ORIGIN = { x: 0, y: 0 };
const SIMPLICES = ['point', 'segment'];

const regionOf = ({ difference, radius }: GjkTrace): Bounds => boundsAround([...difference, ORIGIN], radius);

function narrate({ steps, radius }: GjkTrace, index: number, size: number): string {
  const { simplex, nearest } = steps[index];
  if (simplex.length === 3) return 'The triangle holds the origin, so A − B does too: the shapes share a point.';
  const distance = Math.hypot(nearest.x, nearest.y);
  const [kind, length] = [SIMPLICES[simplex.length - 1], formatLength(distance, size)];
  if (index < steps.length - 1) {
    return `The simplex is a ${kind}, ${length} from the origin. Look toward the origin for the farthest point of A − B: the support.`;
  }
  if (distance === 0) return `The ${kind} passes through the origin: the shapes share a point.`;
  const end = `Nothing in A − B is nearer to the origin than this ${kind}`;
  if (radius === 0) return `${end}, so the shapes are ${length} apart.`;
  const rest = distance > radius ? `${formatLength(distance - radius, size)} is left` : 'they meet';
  return `${end}: the cores are ${length} apart. Take off their radii, ${formatLength(radius, size)}, and ${rest}.`;
}

/** The Minkowski difference, and the library's own search through it, a step at a time. */
export function GjkTab({ editor, analysis }: { editor: Editor; analysis: Analysis }): JSX.Element {
  const trace = useMemo(() => gjkSteps(analysis.a, analysis.b), [analysis]);
  const camera = useMemo(() => new Camera(regionOf(trace), 0.08), []);
  useLayoutEffect(() => {
    camera.setHome(regionOf(trace));
    camera.fit();
  }, [trace]);
  const goTo = (step: number): void => editor.store.show({ step });
  const { difference, radius, steps } = trace;
  const index = Math.min(editor.pair.step, steps.length - 1);
  const { simplex, nearest, direction, support } = steps[index];
  const isLast = index === steps.length - 1;
  const [across, far] = [{ x: -direction.y, y: direction.x }, sizeOf(camera.visible)];
  const mean = difference.reduce((sum, point) => along(sum, point, 1 / difference.length), ORIGIN);
  const stepper = (
    <div class="stepper">
      <button aria-disabled={index === 0} onClick={() => goTo(Math.max(0, index - 1))}>
        Back
      </button>
      <button class="primary" onClick={() => goTo(isLast ? 0 : index + 1)}>
        {isLast ? 'Start again' : 'Next step'}
      </button>
      <p aria-live="polite">
        <b>
          Step {index + 1} of {steps.length}.
        </b>{' '}
        {narrate(trace, index, analysis.size)}
      </p>
    </div>
  );
  return (
    <>
      <Stage camera={camera} label="The Minkowski difference" bar={stepper}>
        <svg class="scene">
          <Paper camera={camera} />
          {radius > 0 && <path class="difference grown" d={piecePath(camera, { points: difference, radius })} />}
          <path class="difference" d={ringPath(camera, difference)} />
          <Label camera={camera} at={mean} shift={{ x: 0, y: -24 }} class="name faint">
            A − B
          </Label>
          {steps.slice(0, index).map((step, i) => (
            <path key={i} class="earlier" d={ringPath(camera, step.simplex)} />
          ))}
          <g class="of-a">
            <path class="simplex" d={ringPath(camera, simplex)} />
            {simplex.map((point, i) => (
              <Dot key={i} camera={camera} at={point} radius={5} />
            ))}
          </g>
          {simplex.length < 3 && (
            <path
              class="push"
              d={arrowPath(
                camera,
                nearest,
                along(ORIGIN, direction, -Math.min(7 / camera.zoom, Math.hypot(nearest.x, nearest.y))),
              )}
            />
          )}
          {support && !isLast && (
            <g class="of-b">
              <path
                class="separating"
                d={linePath(camera, [along(support, across, -far), along(support, across, far)])}
              />
              <Dot camera={camera} at={support} radius={7} class="ring" />
              <Label camera={camera} at={support} shift={{ x: 38 * direction.x, y: 20 * direction.y }} class="accent">
                support
              </Label>
            </g>
          )}
          <Dot camera={camera} at={ORIGIN} radius={6} class="origin" />
          <Label camera={camera} at={ORIGIN} shift={{ x: 0, y: 20 }}>
            origin
          </Label>
          <ScaleBar camera={camera} />
        </svg>
      </Stage>
    </>
  );
}
