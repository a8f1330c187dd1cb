import { Drawing } from 'oneshadow/draw';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import * as v from 'valibot';
import { Store } from '../../shell/store.js';
import type { Paint } from '../../stage/canvas.js';
import { type Clock, PauseButton, useClock } from '../../stage/clock.js';
import { Exhibit } from '../../stage/exhibit.js';
import { scenery, solid } from '../../stage/styles.js';
import { Slider } from '../../ui/controls.js';
import { END, type Method, moveThenTest, RANGE, sweepThenMove, volley, wallOf } from './range.js';

const [LANES, TRIALS] = [9, 200];
/** The replay is in slow motion: it takes this many steps to cross the range, and then rests as long again. */
const CROSSING = 110;

const within = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const schema = v.object({ speed: within(5, 300), thickness: within(0, 80) });

export const store = new Store({ schema, initial: { speed: 70, thickness: 12 } });

interface RangeProps extends v.InferOutput<typeof schema> {
  title: string;
  code: string;
  method: Method;
  clock: Clock;
  replay: { step: number };
}

function Range({ method, speed, thickness, replay, ...exhibit }: RangeProps): JSX.Element {
  const wall = wallOf(thickness);
  const shots = volley(method, wall, speed, LANES);
  const through = volley(method, wall, speed, TRIALS).filter(({ isStopped }) => !isStopped).length;
  const paint: Paint = (context, colors) => {
    const now = Math.floor((replay.step / CROSSING) * (END / speed + 2));
    const drawing = new Drawing().collider(wall, scenery(colors));
    for (const { frames, isStopped } of shots) {
      const shown = frames.slice(0, now + 1);
      const [{ position }, isOver] = [shown[shown.length - 1], shown.length === frames.length];
      const color = !isOver ? colors.ink : isStopped ? colors.gap : colors.overlap;
      drawing.line(shown[0].position, [Math.min(END, position.x), position.y], {
        stroke: color,
        width: 1,
        dash: method === moveThenTest ? [2, 5] : undefined,
      });
      for (const frame of shown.filter((each) => each.position.x < END))
        drawing.collider(frame, { ...solid(color), fill: colors.stage });
      if (position.x < END) drawing.collider(shown[shown.length - 1], solid(color));
      if (isOver)
        drawing.text({ x: END + 8, y: position.y }, isStopped ? '✓ hit' : '✕ through', {
          stroke: color,
          size: 12,
          align: 'left',
        });
    }
    drawing.paint(context);
  };
  const figures = { 'Went through': `${through} of ${TRIALS}`, 'Hit the wall': `${TRIALS - through} of ${TRIALS}` };
  return <Exhibit {...exhibit} bounds={RANGE} paint={paint} figures={() => figures} />;
}

export default function BulletView(): JSX.Element {
  const replay = useMemo(() => ({ step: CROSSING }), [store.state]);
  const clock = useClock(() => (replay.step = (replay.step + 1) % (3 * CROSSING)));
  const shared = { ...store.state, clock, replay };
  return (
    <>
      <div class="panel toolbar">
        <Slider
          label="Speed, per frame"
          min={5}
          max={300}
          unit="px"
          value={shared.speed}
          onChange={(speed) => store.edit({ speed })}
        />
        <Slider
          label="Wall"
          min={0}
          max={80}
          unit="px"
          value={shared.thickness}
          onChange={(thickness) => store.edit({ thickness })}
        />
        <PauseButton clock={clock} />
      </div>
      <div class="columns">
        <Range
          {...shared}
          title="Move, then test"
          method={moveThenTest}
          code={'bullet.setPosition(x + speed, y);\nif (intersects(bullet, wall)) explode();'}
        />
        <Range
          {...shared}
          title="Sweep"
          method={sweepThenMove}
          code={'const hit = sweep(bullet, [speed, 0], wall);\nif (hit) explode(hit.point);'}
        />
      </div>
      <p class="hint">
        Each ring is the bullet in one frame. Testing only the rings is safe up to {shared.thickness + 10} px a frame,
        the width of the wall and the bullet together.
      </p>
    </>
  );
}
