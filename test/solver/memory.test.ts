// These need the garbage collector in hand, so each runs the built package in a process of its own.
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from './stage.js';

describe.each(DIMENSIONS)('%iD', (dimension) => {
  function measure(script: string) {
    const prelude = `
      import { getHeapSpaceStatistics } from 'node:v8';
      import { box, Collider } from 'oneshadow/${dimension}d';
      import { Body, Simulation } from 'oneshadow/physics${dimension}d';
      const point = (...numbers) => numbers.slice(0, ${dimension});
      function pyramid(rows) {
        const simulation = new Simulation({ gravity: point(0, -10, 0), sleep: false });
        const crate = box(...point(1, 1, 1));
        simulation.add(new Collider(box(...point(99, 1, 99))));
        for (let row = 0; row < rows; row++)
          for (let i = 0; i < rows - row; i++)
            simulation.add(new Body(new Collider(crate, { position: point(i + row / 2, row + 1, 0) })));
        return simulation;
      }`;
    const flags = ['--expose-gc', '--input-type=module', '--eval', prelude + script];
    return JSON.parse(execFileSync(process.execPath, flags, { encoding: 'utf8' }));
  }

  test('thousands of simulations that are dropped free their memory', () => {
    const { kept, survivors } = measure(`
      async function used() {
        for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, gc()));
        const { heapUsed, external } = process.memoryUsage();
        return heapUsed + external;
      }
      const churn = (count) => Array.from({ length: count }, () => {
        const simulation = pyramid(1);
        simulation.on('begin', () => simulation);
        simulation.step(1 / 60);
        return new WeakRef(simulation);
      });
      churn(150);
      const before = await used();
      const dropped = churn(2000);
      const kept = (await used()) - before;
      console.log(JSON.stringify({ kept, survivors: dropped.filter((each) => each.deref()).length }));`);
    expect(survivors).toBeLessThanOrEqual(1);
    expect(kept / 2000).toBeLessThan(1000);
  });

  test('a warm step allocates nothing', () => {
    const bytes = measure(`
      const simulation = pyramid(6);
      const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
      function growth(steps) {
        gc({ type: 'minor' });
        const before = used();
        for (let i = 0; i < steps; i++) simulation.step(1 / 60);
        return Math.abs(used() - before);
      }
      // Until the compiler has got to it, the interpreter boxes numbers.
      let least = Infinity;
      for (let tries = 0; tries < 100 && least >= 1; tries++) least = Math.min(least, Math.abs(growth(400) - growth(0)) / 400);
      console.log(least);`);
    expect(bytes).toBeLessThan(1);
  });
});
