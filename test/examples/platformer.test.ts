import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { Game } from '../../examples/platformer/game.js';
import { describeInBrowser, serveFolder } from '../support/browser.js';

/** Plays by the keys alone. */
function player() {
  const game = new Game();
  const hold = (keys: () => object, isDone: () => boolean) => {
    for (let frames = 0; !isDone(); frames++) {
      if (frames > 900) expect.fail(`stuck at ${JSON.stringify(game.hero.position)}`);
      game.advance(1 / 60, keys());
    }
  };
  const toward = (x: number) => {
    const miss = x - game.hero.position.x - 3 * game.velocity.x;
    return { left: miss < -1, right: miss > 1 };
  };
  const isAt = (x: number) => game.isWon || (Math.abs(game.hero.position.x - x) < 2 && game.framesAloft === 0);
  const walk = (x: number) =>
    hold(
      () => toward(x),
      () => isAt(x),
    );
  const jump = (x: number) => {
    game.advance(1 / 60, { ...toward(x), jump: true });
    hold(
      () => ({ ...toward(x), jump: game.velocity.y < 0 }),
      () => isAt(x),
    );
  };
  return { game, walk, jump, wait: (isDone: () => boolean, keys = {}) => hold(() => keys, isDone) };
}

test('the platformer can be won, by way of its soil, kerbs, ramps, planks, lift and raft', () => {
  const { game, walk, jump, wait } = player();
  const [raft, lift] = game.platforms;
  wait(() => game.coinsLeft === 5 && game.framesAloft === 0, { dig: true });
  jump(100);
  walk(216);
  for (let i = 0; i < 2; i++) jump(216);
  wait(() => game.hero.position.y > 215, { drop: true });
  walk(320);
  jump(344);
  jump(408);
  walk(504);
  jump(504);
  walk(545);
  wait(() => lift.position.y > 263.5);
  walk(570);
  wait(() => lift.position.y < 73);
  jump(530);
  walk(440);
  wait(() => raft.position.x > 399.5);
  walk(412);
  wait(() => raft.position.x < 312.5);
  walk(250);
  jump(186);
  walk(178);
  jump(134);
  walk(114);
  jump(70);
  walk(40);
  expect([...game.simulation.world].filter(({ data }) => data.kind === 'coin').map((coin) => coin.position)).toEqual(
    [],
  );
  expect([game.isWon, game.falls]).toEqual([true, 0]);
});

test('the crate can be pushed, and falls when the soil under it is dug away', () => {
  const { game, walk, wait } = player();
  const [crate] = game.simulation.bodies.filter(({ collider }) => collider.data.kind === 'crate');
  wait(() => crate.center.x < 24, { left: true });
  walk(40);
  wait(() => game.hero.position.y > 250, { dig: true });
  wait(() => game.framesAloft === 0);
  wait(() => !game.soil.get(1, 16), { dig: true, left: true });
  wait(() => !crate.awake);
  expect(crate.center.y).toBeCloseTo(265, 0);
});

test('spikes send the hero back to the start', () => {
  const { game, walk, jump, wait } = player();
  walk(320);
  jump(344);
  wait(() => game.falls === 1, { right: true });
  expect(game.hero.position.x).toBe(game.start[0]);
});

describeInBrowser('the platformer page', (tabs) => {
  test('draws the level and answers the keys', async () => {
    const outDir = await mkdtemp(join(tmpdir(), 'platformer-'));
    onTestFinished(() => rm(outDir, { recursive: true }));
    await build({ root: 'examples/platformer', configFile: false, logLevel: 'error', build: { outDir } });
    const site = await serveFolder(outDir);
    onTestFinished(site.close);
    const page = await tabs.open(site.url);
    await page.getByText('Coins left: 6').waitFor();
    await page.keyboard.down('ArrowRight');
    await page.keyboard.down('Space');
    await page.getByText(/Coins left: [0-5]|Falls: 1/).waitFor();
  });
});
