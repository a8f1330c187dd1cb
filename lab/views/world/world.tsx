import { computed, effect } from '@preact/signals';
import type { JSX } from 'preact';
import * as v from 'valibot';
import { inspectBroadPhase } from '../../../src/inspect/broad-phase.js';
import { Store } from '../../shell/store.js';
import { boundsAround, Camera } from '../../stage/camera.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Live, newClock, PauseButton, useClock } from '../../stage/clock.js';
import { Stage } from '../../stage/stage.js';
import { Stopwatch } from '../../stage/stopwatch.js';
import { Choice, Panel, Readouts, Slider, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { useFrames } from '../../ui/hooks.js';
import { ComparePanel, isComparing } from './compare.js';
import { type Inspection, paintBodies, paintRegions } from './paint.js';
import { CROWDS, type Method, METHODS, Swarm } from './swarm.js';
import './world.css';

const MOST_BODIES = 50_000;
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

/** A swarm under one broad phase, with its times and the latest look inside. */
class Run {
  readonly stopwatches = { move: new Stopwatch(), collide: new Stopwatch() };
  inspection: Inspection;
  private inspectionDue = 0;

  constructor(
    readonly swarm: Swarm,
    method: Method,
  ) {
    swarm.world.broadPhase = method;
    swarm.collide();
    this.inspection = inspectBroadPhase(swarm.world);
  }

  step(): void {
    this.stopwatches.move.time(() => this.swarm.move());
    this.stopwatches.collide.time(() => this.swarm.collide());
    if (performance.now() >= this.inspectionDue) this.inspect();
  }

  inspect(): void {
    const start = performance.now();
    this.inspection = inspectBroadPhase(this.swarm.world);
    this.inspectionDue = start + INSPECTION_SHARE * (performance.now() - start);
  }
}

const camera = new Camera(boundsAround([]), 0.015);
export const store = new Store({
  schema,
  initial: { count: 1000, method: 'auto', crowd: 'even', showRegions: true },
  viewpoint: camera.viewpoint,
});
const clock = newClock();
const fields = { count: store.field('count'), crowd: store.field('crowd'), method: store.field('method') };
const currentSwarm = computed(() => new Swarm(fields.count.value, fields.crowd.value));
const currentRun = computed(() => new Run(currentSwarm.value, fields.method.value));
effect(() => {
  const { half } = currentSwarm.value;
  camera.setHome(boundsAround([half, { x: -half.x, y: -half.y }]));
});

export default function WorldView(): JSX.Element {
  const { count, method, crowd, showRegions } = store.state;
  const run = currentRun.value;
  const { swarm, stopwatches } = run;
  useClock(() => isComparing() || run.step(), { clock, mostSteps: 1 });
  // Paused, it still runs unseen until the times are warm, and then shows the frame that it ended on.
  useFrames(() => {
    if (!clock.isPaused.value || stopwatches.collide.isWarm) return;
    run.step();
    if (!stopwatches.collide.isWarm) return;
    run.inspect();
    clock.frame.value++;
  });
  const paint: Paint = (context, colors) => {
    void clock.frame.value;
    if (showRegions) paintRegions(context, camera, colors, run.inspection);
    paintBodies(context, camera, colors, swarm);
  };
  const tools = (
    <>
      <Toggle label="Show cells or tree" value={showRegions} onChange={(to) => store.show({ showRegions: to })} />
      <PauseButton clock={clock} />
    </>
  );
  const hint = <p class="hint">A filled body is hitting another. Zoom in to see small shapes and cells.</p>;
  return (
    <div class="bench">
      <Panel title="World" tools={tools}>
        <Stage camera={camera} label="The moving bodies" wheelZooms bar={hint}>
          <Canvas camera={camera} paint={paint} />
        </Stage>
      </Panel>
      <div class="stack">
        <Panel title="Bodies">
          <Slider
            label="Count"
            min={100}
            max={MOST_BODIES}
            step={100}
            value={count}
            onChange={(to) => store.edit({ count: Math.round(to) })}
          />
          <Choice label="Crowd" options={CROWDS} value={crowd} onChange={(to) => store.edit({ crowd: to })} />
        </Panel>
        <Panel title="Broad phase">
          <Choice label="Broad phase" options={METHODS} value={method} onChange={(to) => store.edit({ method: to })} />
          <Live clock={clock}>{() => <p class="hint about-method">{ABOUT[run.inspection.method]}</p>}</Live>
        </Panel>
        <Live clock={clock}>
          {() => (
            <Panel title="Each frame" tools={<span class="hint">bars on a log scale</span>}>
              <Funnel counts={run.inspection.counts} />
              <Readouts
                values={{
                  Collide: stopwatches.collide.text,
                  Move: stopwatches.move.text,
                  'In use': METHODS[run.inspection.method],
                }}
              />
              <p class="hint">
                Candidates are the pairs whose boxes meet. Collide is the broad phase and the exact tests together.
                Drawing is not counted.
              </p>
            </Panel>
          )}
        </Live>
        <ComparePanel count={count} crowd={crowd} />
      </div>
    </div>
  );
}
