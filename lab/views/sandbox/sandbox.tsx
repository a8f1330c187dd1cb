import type { Vector } from 'oneshadow';
import { Drawing } from 'oneshadow/draw';
import { DragJoint } from 'oneshadow/physics2d';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import * as v from 'valibot';
import { useLinkedState } from '../../shell/route.js';
import { Camera } from '../../stage/camera.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Live, PauseButton, STEP, useClock } from '../../stage/clock.js';
import type { Drag } from '../../stage/gestures.js';
import { Stage } from '../../stage/stage.js';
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

export default function SandboxView(): JSX.Element {
  const state = useLinkedState(schema, { rows: 10, showPoints: false });
  const { rows, showPoints } = state.value;
  const [resets, setResets] = useState(0);
  const simulation = useMemo(() => buildPlayground(rows), [rows, resets]);
  const camera = useMemo(() => new Camera(PLAYGROUND), []);
  const timing = useMemo(() => ({ milliseconds: 0 }), []);
  const clock = useClock(() => {
    const start = performance.now();
    simulation.step(STEP);
    timing.milliseconds += (performance.now() - start - timing.milliseconds) / 30;
  });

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
    return <Readouts values={{ Bodies: moving.length, Awake: awake, Step: `${timing.milliseconds.toFixed(2)} ms` }} />;
  };
  return (
    <>
      <div class="panel toolbar">
        <Slider
          label="Pyramid rows"
          min={1}
          max={40}
          value={rows}
          onChange={(to) => (state.value = { showPoints, rows: Math.round(to) })}
        />
        <Toggle label="Contact points" value={showPoints} onChange={(to) => (state.value = { rows, showPoints: to })} />
        <div class="row">
          <button onClick={act(() => addToy(simulation, [6 * Math.random() - 2, -14.5]))}>Drop a toy</button>
          <button onClick={act(shake)}>Shake</button>
          <button onClick={() => setResets(resets + 1)}>Start again</button>
          <PauseButton clock={clock} />
        </div>
      </div>
      <Panel title="Sandbox" class="sandbox" tools={<span class="hint">faint bodies with thin edges are asleep</span>}>
        <Stage camera={camera} label="The sandbox" grab={grab} onFit={() => camera.frame(PLAYGROUND)}>
          <Canvas camera={camera} paint={paint} />
        </Stage>
        <Live clock={clock}>{figures}</Live>
      </Panel>
    </>
  );
}
