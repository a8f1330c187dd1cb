import { Drawing } from 'oneshadow/draw';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import * as v from 'valibot';
import { Store } from '../../shell/store.js';
import type { Paint } from '../../stage/canvas.js';
import { type Clock, Live, PauseButton, useClock } from '../../stage/clock.js';
import { Exhibit } from '../../stage/exhibit.js';
import { scenery, solid, tinted } from '../../stage/styles.js';
import { Panel, Slider, Toggle } from '../../ui/controls.js';
import { MotionPlot } from './plot.js';
import { PushedStack, ROOM, SolvedStack, type Stack } from './stacks.js';

const schema = v.object({
  count: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(6)),
  warmStarting: v.boolean(),
  showPoints: v.boolean(),
});

export const store = new Store({ schema, initial: { count: 4, warmStarting: true, showPoints: true } });

interface RoomProps {
  title: string;
  code: string;
  clock: Clock;
  stack: Stack;
  color: 'a' | 'b';
  showPoints: boolean;
}

function Room({ stack, color, showPoints, ...exhibit }: RoomProps): JSX.Element {
  const paint: Paint = (context, colors) => {
    const drawing = new Drawing().collider(stack.floor, scenery(colors));
    for (const crate of stack.crates) drawing.collider(crate, tinted(colors[color]));
    if (showPoints) for (const point of stack.points) drawing.point(point, solid(colors.ink));
    drawing.paint(context);
  };
  const figures = (): Record<string, string | number> => ({
    'Motion per step': stack.motion.length > 0 ? `${Math.max(...stack.motion.slice(-30)).toFixed(4)} px` : '–',
    'Contact points': stack.points.length,
  });
  return <Exhibit {...exhibit} bounds={ROOM} paint={paint} figures={figures} />;
}

export default function CrateView(): JSX.Element {
  const { count, warmStarting, showPoints } = store.state;
  const [drops, setDrops] = useState(0);
  const [pushed, solved] = useMemo(() => [new PushedStack(count), new SolvedStack(count)] as const, [count, drops]);
  const clock = useClock(() => {
    solved.simulation.warmStarting = warmStarting;
    pushed.step();
    solved.step();
  });
  const shared = { clock, showPoints };
  return (
    <>
      <div class="panel toolbar">
        <Slider label="Crates" min={1} max={6} value={count} onChange={(to) => store.edit({ count: Math.round(to) })} />
        <Toggle label="Warm starting" value={warmStarting} onChange={(to) => store.edit({ warmStarting: to })} />
        <Toggle label="Contact points" value={showPoints} onChange={(to) => store.edit({ showPoints: to })} />
        <div class="row">
          <button onClick={() => setDrops(drops + 1)}>Drop again</button>
          <PauseButton clock={clock} />
        </div>
      </div>
      <div class="columns">
        <Room
          {...shared}
          title="Push-out alone"
          stack={pushed}
          color="b"
          code={'// One point, and no memory.\npushAndStop(a, b, penetration(a, b));'}
        />
        <Room
          {...shared}
          title="Solver"
          stack={solved}
          color="a"
          code={'// Sleep is turned off.\nsimulation.step(1 / 60);'}
        />
      </div>
      <Panel
        title="Motion that remains"
        tools={<span class="hint">the fastest corner, per step, on a log scale that ends at 0.0000001 px</span>}
      >
        <Live clock={clock}>{() => <MotionPlot pushed={[...pushed.motion]} solved={[...solved.motion]} />}</Live>
      </Panel>
    </>
  );
}
