import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { hashOf } from '../../examples/rollback/game.js';
import { botInput, Match } from '../../examples/rollback/netcode.js';
import { describeInBrowser, serveFolder } from '../support/browser.js';

function finish(delays: number[]) {
  const match = new Match(delays);
  while (match.frame < 480) match.advance([0, 1].map((player) => botInput(player, match.frame)));
  while (match.inFlight.length > 0) match.advance();
  return match;
}

test('both clients roll back, and end with the hash of the server whatever the delays', () => {
  const matches = [finish([1, 1]), finish([20, 3])];
  const peers = matches.flatMap(({ server, clients }) => [server, ...clients]);
  expect(new Set(peers.map(({ simulation }) => hashOf(simulation))).size).toBe(1);
  for (const { rollbacks } of matches[1].clients) expect(rollbacks).toBeGreaterThan(10);
});

describeInBrowser('the rollback page', (tabs) => {
  test('ends with the hash that Node gives', async () => {
    const outDir = await mkdtemp(join(tmpdir(), 'rollback-'));
    onTestFinished(() => rm(outDir, { recursive: true }));
    await build({ root: 'examples/rollback', configFile: false, logLevel: 'error', build: { outDir } });
    const site = await serveFolder(outDir);
    onTestFinished(site.close);
    const page = await tabs.open(site.url);
    await page
      .getByText(`All three end with the hash ${hashOf(finish([2, 2]).server.simulation)}`)
      .waitFor({ timeout: 60_000 });
  });
});
