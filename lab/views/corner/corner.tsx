import { circle, Collider } from 'oneshadow';
import { Drawing } from 'oneshadow/draw';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import * as v from 'valibot';
import { Store } from '../../shell/store.js';
import type { Paint } from '../../stage/canvas.js';
import { type Clock, PauseButton, useClock } from '../../stage/clock.js';
import { Exhibit } from '../../stage/exhibit.js';
import { scenery, tinted } from '../../stage/styles.js';
import { Slider } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { FLOOR, pushOutOfEachTile, Runner, slideWithMover, YARD } from './runner.js';

const schema = v.object({ speed: v.pipe(v.number(), v.minValue(0.5), v.maxValue(12)) });
export const store = new Store({ schema, initial: { speed: 3.5 } });

const RING = circle(7);

const NAIVE = `for (const tile of world.query(hero)) {
  const push = penetration(tile, hero);
  if (push) pushOut(hero, push);
}`;
const OURS = `const up = { x: 0, y: -1 };
const mover = new Mover(world, hero, { up });

const { grounded } = mover.move(velocity);`;

function Yard({ runner, ...exhibit }: { runner: Runner; title: string; code: string; clock: Clock }): JSX.Element {
  const paint: Paint = (context, colors) => {
    const { hero, heading, stuckFor } = runner;
    const { x, y } = hero.position;
    const drawing = new Drawing();
    for (const tile of runner.world) drawing.collider(tile, scenery(colors));
    drawing
      .collider(hero, tinted(colors.a, 2))
      .point({ x: x + 6 * heading, y: y - 11 }, { fill: colors.a, stroke: colors.a });
    drawing.arrow(
      { x: x - 14 * heading, y: y - 36 },
      { x: x + 14 * heading, y: y - 36 },
      { stroke: colors.a, width: 1.5 },
    );
    for (const seam of runner.seams)
      drawing.collider(new Collider(RING, { position: [seam, FLOOR] }), tinted(colors.overlap, 2));
    if (stuckFor > 0) {
      drawing.arrow(
        { x: x + 52 * heading, y: FLOOR - 12 },
        { x: x + 15 * heading, y: FLOOR - 12 },
        { stroke: colors.overlap, width: 2.5 },
      );
      drawing.text({ x, y: y - 60 }, 'Caught on a seam', { stroke: colors.overlap, size: 14 });
    }
    drawing.paint(context);
  };
  const figures = (): Record<string, string> => ({
    Snags: formatCount(runner.snags),
    'Distance run': `${formatCount(Math.round(runner.distance))} px`,
  });
  return <Exhibit {...exhibit} bounds={YARD} paint={paint} figures={figures} />;
}

export default function CornerView(): JSX.Element {
  const { speed } = store.state;
  const [starts, setStarts] = useState(0);
  const runners = useMemo(() => [new Runner(pushOutOfEachTile), new Runner(slideWithMover)], [speed, starts]);
  const clock = useClock(() => runners.forEach((runner) => runner.step(speed)));
  return (
    <>
      <div class="panel toolbar">
        <Slider
          label="Speed, per frame"
          min={0.5}
          max={12}
          step={0.1}
          unit="px"
          value={speed}
          onChange={(to) => store.edit({ speed: to })}
        />
        <div class="row">
          <button onClick={() => setStarts(starts + 1)}>Start again</button>
          <PauseButton clock={clock} />
        </div>
      </div>
      <div class="columns">
        <Yard title="Push out of each tile" code={NAIVE} runner={runners[0]} clock={clock} />
        <Yard title="Mover" code={OURS} runner={runners[1]} clock={clock} />
      </div>
      <p class="hint">
        Gravity sinks the player a little into the floor each frame. When it has entered the next tile by less than it
        has sunk, the shortest way out of that tile is backward. Rings mark the seams where that happened. Both players
        get the same input, and jump when stuck.
      </p>
    </>
  );
}
