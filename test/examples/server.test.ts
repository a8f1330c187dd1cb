import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { Arena } from '../../examples/server/arena.js';
import { serve } from '../../examples/server/server.js';
import { seeded, times } from '../support/random.js';

test('the demonstration match plays out over real sockets', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/server/main.js']);
  expect(stdout).toMatch(/Hits: 0\n.*x = -0\.51\n.*Hits: 1\n$/);
});

test('whatever players send, they keep to their speed, inside the fence and out of each other', () => {
  const replay = () => {
    const [arena, random] = [new Arena(), seeded(3)];
    const ids = times(6, () => arena.join());
    const wish = () =>
      random.pick([null, 'far', [NaN, 1], [1e308, 1e308], ...times(6, () => times(2, () => random.range(-9, 9)))]);
    arena.step();
    for (let tick = 0; tick < 400; tick++) {
      const before = arena.snapshot().players;
      if (tick % 40 === 0) for (const id of ids) arena.steer(id, { run: wish(), aim: wish() });
      arena.step();
      const { players, bullets } = arena.snapshot();
      expect(players.every(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y) < 0.251)).toBe(true);
      expect([...players, ...bullets].every(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 10)).toBe(true);
      expect(arena.world.collide()).toBe(0);
    }
    return arena.snapshot();
  };
  expect(replay()).toEqual(replay());
});

test('a client that sends no JSON is dropped, and the server goes on', async () => {
  const server = await serve();
  onTestFinished(server.close);
  await once(connect(server.port, '127.0.0.1').resume().end('{oops\n'), 'close');
  const [greeting] = await once(connect(server.port, '127.0.0.1'), 'data');
  expect(String(greeting)).toMatch(/^\{"id":2\}/);
});
