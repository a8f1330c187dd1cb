import { computed, signal } from '@preact/signals';
import type { Vector } from 'oneshadow';
import { Drawing } from 'oneshadow/draw';
import { DragJoint } from 'oneshadow/physics2d';
import type { JSX } from 'preact';
import * as v from 'valibot';
import { Store } from '../../shell/store.js';
import { Camera } from '../../stage/camera.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Live, newClock, PauseButton, STEP, StepButton, useClock } from '../../stage/clock.js';
import type { Drag } from '../../stage/gestures.js';
import { Stage } from '../../stage/stage.js';
import { Stopwatch } from '../../stage/stopwatch.js';
import { scenery, solid, tinted } from '../../stage/styles.js';
import { Panel, Readouts, Slider, Toggle } from '../../ui/controls.js';
import { addToy, buildPlayground, PLAYGROUND, type Tint } from './playground.js';
import './sandbox.css';

const schema = v.object({
  rows: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(40)),
  showPoints: v.boolean(),
});
/** A press takes a body within this many pixels, since a finger is wider than a link of the chain. */
const REACH = 10;

const camera = new Camera(PLAYGROUND);
export const store = new Store({ schema, initial: { rows: 10, showPoints: false }, viewpoint: camera.viewpoint });
const [clock, starts, rowCount] = [newClock(), signal(0), store.field('rows')];
const playground = computed(() => {
  void starts.value;
  return { simulation: buildPlayground(rowCount.value), stopwatch: new Stopwatch() };
});

export default function SandboxView(): JSX.Element {
  const { rows, showPoints } = store.state;
  const { simulation, stopwatch } = playground.value;
  const step = (): void => stopwatch.time(() => simulation.step(STEP));
  useClock(step, { clock });

  const grab = ({ x, y }: Vector): Drag | null => {
    const reach = REACH / camera.zoom;
    const near = simulation.world.queryBounds({
      min: { x: x - reach, y: y - reach },
      max: { x: x + reach, y: y + reach },
    });
    const collider = [...simulation.world.queryPoint({ x, y }), ...near].find((each) => !each.static);
    const body = collider && simulation.bodyOf(collider);
    if (!body) return null;
    clock.isPaused.value = false;
    const joint = simulation.add(new DragJoint(body, { anchor: { x, y } }));
    return { move: (to) => (joint.target = to), end: () => simulation.remove(joint) };
  };
  const act = (action: () => void) => () => {
    action();
    clock.isPaused.value = false;
  };
  const shake = (): void => {
    for (const body of simulation.bodies)
      if (!body.collider.static) body.setVelocity(6 * Math.random() - 3, -7 * Math.random());
  };
  const paint: Paint = (context, colors) => {
    void clock.frame.value;
    const drawing = new Drawing();
    for (const { collider, awake } of simulation.bodies) {
      const color = colors[collider.data as Tint];
      drawing.collider(
        collider,
        collider.static ? scenery(colors) : awake ? tinted(color) : { stroke: color, opacity: 0.09, width: 0.75 },
      );
      if (collider.shape.type === 'circle') {
        const { position, angle, radius } = collider;
        drawing.line(
          position,
          { x: position.x + radius * Math.cos(angle), y: position.y + radius * Math.sin(angle) },
          { stroke: color, width: 1 },
        );
      }
    }
    for (const { anchorA, anchorB } of simulation.joints)
      drawing.line(anchorA, anchorB, solid(colors.muted)).point(anchorB, solid(colors.muted));
    if (showPoints)
      for (const { point } of simulation.contacts().flatMap(({ points }) => points))
        drawing.point(point, solid(colors.ink));
    drawing.paint(context);
  };
  const figures = (): JSX.Element => {
    const moving = simulation.bodies.filter(({ collider }) => !collider.static);
    const awake = moving.filter((body) => body.awake).length;
    return <Readouts values={{ Bodies: moving.length, Awake: awake, Step: stopwatch.text }} />;
  };
  return (
    <>
      <div class="panel toolbar">
        <Slider
          label="Pyramid rows"
          min={1}
          max={40}
          value={rows}
          onChange={(to) => store.edit({ rows: Math.round(to) })}
        />
        <Toggle label="Contact points" value={showPoints} onChange={(to) => store.show({ showPoints: to })} />
        <div class="row">
          <button onClick={act(() => addToy(simulation, [6 * Math.random() - 2, -14.5]))}>Drop a toy</button>
          <button onClick={act(shake)}>Shake</button>
          <button onClick={() => starts.value++}>Start again</button>
          <PauseButton clock={clock} />
          <StepButton clock={clock} step={step} />
        </div>
      </div>
      <Panel title="Sandbox" class="sandbox">
        <Stage
          camera={camera}
          label="The sandbox"
          grab={grab}
          bar={<p class="hint">Faint bodies with thin edges are asleep.</p>}
        >
          <Canvas camera={camera} paint={paint} />
        </Stage>
        <Live clock={clock}>{figures}</Live>
      </Panel>
    </>
  );
}
