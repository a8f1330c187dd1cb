import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { heap, stateOf } from './heap.js';
import { DIMENSIONS } from './stage.js';

const stored = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

describe.each(DIMENSIONS)('%iD', (dimension) => {
  test('a stored snapshot of version 2 is still read', () => {
    const { simulation, bodies, run, at, deepestOverlap } = heap(dimension);
    simulation.restore(stored(`heap${dimension}d-v2.snapshot`));
    expect(stateOf(simulation)).toEqual(JSON.parse(stored(`heap${dimension}d-v2.json`).toString()));
    run(2);
    expect(Math.min(...bodies.map((body) => at(body).y))).toBeGreaterThan(0);
    expect(deepestOverlap()).toBeLessThan(0.02);
  });

  test.each([0.3, 1.2, 3])('a heap goes on bit for bit from a snapshot at %f s, here and elsewhere', (seconds) => {
    const [here, there] = times(2, () => heap(dimension));
    here.run(seconds);
    const saved = here.simulation.snapshot();
    const play = ({ simulation, run }) => (run(1), simulation.snapshot());
    const expected = play(here);
    for (const made of [here, there]) {
      made.simulation.restore(saved.slice());
      expect(Buffer.from(play(made)).equals(expected)).toBe(true);
    }
  });
});
