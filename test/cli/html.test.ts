import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { objCubes } from '../check/support.js';
import { describeInBrowser, serveFolder } from '../support/browser.js';
import { run, scratchFolder } from './support.js';

const { folder } = scratchFolder();
const HOSTILE = '</script><img/src=x>';
const far = 5_000_000;

beforeAll(async () => {
  const parts = { block: [[far, 0, 0], 4], [HOSTILE]: [[far + 3.5, 1, 1], 1], 'lid-1': [[far + 1, 4, 1], 1] };
  writeFileSync(join(folder, 'a&b.obj'), objCubes(parts));
  await run('check', join(folder, 'a&b.obj'), '--unit', 'mm', '--html', join(folder, 'model.html'));
  await run('check', 'examples/level.tmx', '--html', join(folder, 'level.html'));
});

test('the page holds no name as markup, and no folder of its author', () => {
  const page = readFileSync(join(folder, 'model.html'), 'utf8');
  expect(page).toContain('<h1>a&#38;b.obj</h1>');
  expect(page).not.toContain('<img');
  expect(page).not.toContain(folder);
});

describeInBrowser('the HTML report', (tabs) => {
  let server;
  beforeAll(async () => (server = await serveFolder(folder)) && undefined);
  afterAll(() => server.close());

  /** The share of the section that has the colour of an overlap. */
  const redShare = (page) =>
    page.evaluate(() => {
      const canvas = document.getElementById('section') as HTMLCanvasElement;
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === 0xff4b00d1).length / Math.min(canvas.width, canvas.height) ** 2;
    });

  test('it opens on the worst clash, with the shared part of the section to scale, and can be searched', async () => {
    const page = await tabs.open(`${server.url}model.html`);
    expect(await page.textContent('#heading')).toBe(`block and ${HOSTILE}: 0.5 mm deep`);
    await expect.poll(() => redShare(page)).toBeGreaterThan(0.1);
    expect(await redShare(page)).toBeLessThan(0.2);
    expect(await page.isVisible('#solid')).toBe(true);
    await page.fill('#search', 'LID');
    await page.click('.row');
    expect([await page.locator('.row').count(), await page.textContent('#heading')]).toEqual([
      1,
      'block and lid-1: touching',
    ]);
    await expect.poll(() => redShare(page)).toBe(0);
  });

  test('a level is shown in plan, and the arrow keys go through the rows', async () => {
    const page = await tabs.open(`${server.url}level.html`);
    await expect.poll(() => redShare(page)).toBeGreaterThan(0.05);
    expect(await page.isVisible('#solid')).toBe(false);
    await page.locator('.row').first().press('ArrowDown');
    expect(await page.textContent('#facts')).toContain('edges 2 and 4 cross');
  });
});
