import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import * as v from 'valibot';
import { inspectBroadPhase } from '../../../src/inspect/broad-phase.js';
import { useLinkedState } from '../../shell/route.js';
import { boundsAround, Camera } from '../../stage/camera.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Live, PauseButton, useClock } from '../../stage/clock.js';
import { Stage } from '../../stage/stage.js';
import { Choice, Panel, Readouts, Slider, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { type Inspection, paintBodies, paintRegions } from './paint.js';
import { CROWDS, Swarm } from './swarm.js';
import './world.css';

const MOST_BODIES = 50_000;
const METHODS = { auto: 'Auto', grid: 'Grid', sweep: 'Sweep', bvh: 'BVH', quadtree: 'Quadtree' };
const ABOUT = {
  grid: 'The grid puts each body in a cell, and pairs it only with its neighbours. Occupied cells are drawn.',
  sweep: 'The sweep sorts bodies along strips, and pairs those whose spans overlap. The strips are drawn.',
  bvh: 'The bounding volume hierarchy is a tree of boxes around boxes. Where two miss, so does all that they hold.',
  quadtree: 'The quadtree cuts crowded squares in four, and leaves empty ones whole.',
};
/** Reading out the insides costs far more than a step, so it gets one part in this many of the time. */
const INSPECTION_SHARE = 4;

const schema = v.object({
  count: v.pipe(v.number(), v.integer(), v.minValue(2), v.maxValue(MOST_BODIES)),
  method: v.picklist(['auto', 'grid', 'sweep', 'bvh', 'quadtree']),
  crowd: v.picklist(['even', 'clustered', 'mixed']),
  showRegions: v.boolean(),
});

function Funnel({ counts: { all, candidates, hits } }: Pick<Inspection, 'counts'>): JSX.Element {
  const stages = { 'All pairs': all, Candidates: candidates, Hits: hits };
  return (
    <dl class="funnel">
      {Object.entries(stages).map(([name, count]) => (
        <div key={name} style={{ '--share': Math.log1p(count) / Math.log1p(all) }}>
          <dt>{name}</dt>
          <dd data-readout={name}>{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

export default function WorldView(): JSX.Element {
  const state = useLinkedState(schema, { count: 1000, method: 'auto', crowd: 'even', showRegions: true });
  const { count, method, crowd, showRegions } = state.value;
  const update = (changes: Partial<typeof state.value>): void => void (state.value = { ...state.value, ...changes });
  const swarm = useMemo(() => new Swarm(count, crowd), [count, crowd]);
  const latest = useMemo(() => {
    swarm.world.broadPhase = method;
    swarm.restartTiming();
    swarm.step();
    return { inspection: inspectBroadPhase(swarm.world), due: 0 };
  }, [swarm, method]);
  const clock = useClock(() => {
    swarm.step();
    const start = performance.now();
    if (start < latest.due) return;
    latest.inspection = inspectBroadPhase(swarm.world);
    latest.due = start + INSPECTION_SHARE * (performance.now() - start);
  }, 1);
  const bounds = boundsAround([swarm.half, { x: -swarm.half.x, y: -swarm.half.y }]);
  const camera = useMemo(() => new Camera(bounds, 0.015), []);
  useLayoutEffect(() => camera.frame(bounds), [swarm]);
  const paint: Paint = (context, colors) => {
    void clock.frame.value;
    if (showRegions) paintRegions(context, camera, colors, latest.inspection);
    paintBodies(context, camera, colors, swarm);
  };
  const tools = (
    <>
      <Toggle label="Show cells or tree" value={showRegions} onChange={(to) => update({ showRegions: to })} />
      <PauseButton clock={clock} />
    </>
  );
  return (
    <div class="bench">
      <Panel title="World" tools={tools}>
        <Stage camera={camera} label="The moving bodies" wheelZooms onFit={() => camera.frame(bounds)}>
          <Canvas camera={camera} paint={paint} />
        </Stage>
        <p class="hint">A filled body is hitting another. Zoom in to see small shapes and cells.</p>
      </Panel>
      <div class="stack">
        <Panel title="Bodies">
          <Slider
            label="Count"
            min={100}
            max={MOST_BODIES}
            step={100}
            value={count}
            onChange={(to) => update({ count: Math.round(to) })}
          />
          <Choice label="Crowd" options={CROWDS} value={crowd} onChange={(to) => update({ crowd: to })} />
        </Panel>
        <Panel title="Broad phase">
          <Choice label="Broad phase" options={METHODS} value={method} onChange={(to) => update({ method: to })} />
          <Live clock={clock}>{() => <p class="hint about-method">{ABOUT[latest.inspection.method]}</p>}</Live>
        </Panel>
        <Live clock={clock}>
          {() => (
            <Panel title="Each frame" tools={<span class="hint">bars on a log scale</span>}>
              <Funnel counts={latest.inspection.counts} />
              <Readouts
                values={{
                  Collide: `${swarm.milliseconds.collide.toFixed(2)} ms`,
                  Move: `${swarm.milliseconds.move.toFixed(2)} ms`,
                  'In use': METHODS[latest.inspection.method],
                }}
              />
              <p class="hint">
                Candidates are the pairs whose boxes meet. Collide is the broad phase and the exact tests together.
                Drawing is not counted.
              </p>
            </Panel>
          )}
        </Live>
      </div>
    </div>
  );
}
