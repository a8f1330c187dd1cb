import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { heap } from './heap.js';
import { DIMENSIONS } from './stage.js';

describe.each(DIMENSIONS)('%iD', (dimension) => {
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
