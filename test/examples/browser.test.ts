import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, serveFolder } from '../support/browser.js';

describeInBrowser('the three.js and Pixi examples', (browser) => {
  let outDir, host;
  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'oneshadow-examples-'));
    const root = fileURLToPath(new URL('../../examples', import.meta.url));
    await build({ root, logLevel: 'error', build: { outDir, minify: false } });
    host = await serveFolder(outDir);
  });
  afterAll(() => {
    host?.close();
    rmSync(outDir, { recursive: true });
  });
  const open = (name) => browser.open(`${host.url}${name}/`, { viewport: { width: 640, height: 480 } });
  const status = (page) => expect.poll(() => page.locator('output').innerText(), { timeout: 60_000 });

  test('the character climbs the stairs and stops at the wall', async () => {
    const page = await open('three-walk');
    await status(page).toMatch(/On the ground/);
    await page.keyboard.down('ArrowUp');
    await status(page).toMatch(/On the ground at -?0.0, 2.4, -7.3/);
  });

  test('a chair is added where there is room, and a dragged table stops at what is in its way', async () => {
    const page = await open('three-furniture');
    await page.getByText('Add a chair').click();
    await status(page).toBe('The room has 5 pieces.');
    await page.mouse.move(320, 195);
    await page.mouse.down();
    await page.mouse.move(630, 200);
    await status(page).toMatch(/The table is against a/);
  });

  test('the character pushes through the door and knocks the crates over, and the door swings shut', async () => {
    const page = await open('three-crates');
    await status(page).toBe('The door is shut. Hardest knock: 0 N·s.');
    await page.keyboard.down('ArrowUp');
    await status(page).toMatch(/door is open/);
    await status(page).toMatch(/knock: [1-9]/);
    await page.keyboard.up('ArrowUp');
    await status(page).toMatch(/door is shut/);
  });

  test('the car drives off, brakes, and starts again', async () => {
    const page = await open('three-car');
    await page.keyboard.down('ArrowUp');
    await status(page).toMatch(/^[2-9]\d km.h, \d\d m/);
    await page.keyboard.down('Space');
    await status(page).toMatch(/^0 km.h, \d\d m/);
    await page.keyboard.press('r');
    await status(page).toMatch(/^0 km.h, 1 m/);
  });

  test('the pointer pushes shapes in Pixi', async () => {
    const page = await open('pixi');
    await status(page).toMatch(/touch: 0/);
    let x = 600;
    const pushOn = () =>
      page.mouse.move((x = x > 320 ? x - 10 : 600), 240).then(() => page.locator('output').innerText());
    await expect.poll(pushOn, { timeout: 60_000 }).toMatch(/touch: [1-9]/);
  });
});
