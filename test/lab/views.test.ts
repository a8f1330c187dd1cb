import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeLab, eventually, PHONE, readout, shows } from './support.js';

const figure = async (page: Page, panel: string, name: string) =>
  parseFloat(
    (await page.getByRole('region', { name: panel }).locator(`[data-readout="${name}"]`).innerText()).replaceAll(
      ',',
      '',
    ),
  );

describeLab('the views that move', (lab) => {
  test('every broad phase can be chosen, and the world takes 50,000 bodies', async () => {
    const page = await lab.open('#world', { reducedMotion: 'reduce' });
    await shows(page, { 'All pairs': '499,500' });
    for (const name of ['Grid', 'BVH', 'Quadtree', 'Sweep']) {
      await page.getByRole('radio', { name }).check();
      await shows(page, { 'In use': name });
      const hits = await figure(page, 'Each frame', 'Hits');
      expect(hits).toBeGreaterThan(0);
      expect(await figure(page, 'Each frame', 'Candidates')).toBeGreaterThan(hits);
    }
    await page.getByRole('slider', { name: 'Count' }).fill('50000');
    await shows(page, { 'All pairs': '1,249,975,000' });
  });

  test('paused, the world shows a time only once it is warm, and every broad phase is compared on the same hits', async () => {
    const page = await lab.open('#world', { reducedMotion: 'reduce' });
    await eventually(() => readout(page, 'Collide')).toMatch(/^\d+\.\d\d ms$/);
    await page.getByRole('button', { name: 'Compare all' }).click();
    await page.getByText(/Each found the same [\d,]+ hits/).waitFor();
    expect(await page.locator('.race dt').allInnerTexts()).toEqual(['Auto', 'Grid', 'Sweep', 'BVH', 'Quadtree']);
  });

  test('bullets tunnel once a step is wider than wall and bullet together, and swept ones never do', async () => {
    const page = await lab.open('#bullet');
    for (const [speed, through] of [
      [22, 0],
      [44, 100],
      [220, 180],
    ]) {
      await page.getByRole('slider', { name: 'Speed' }).fill(String(speed));
      await eventually(() => figure(page, 'Move, then test', 'Went through')).toBe(through);
      expect(await figure(page, 'Sweep', 'Went through')).toBe(0);
    }
  });

  test('pushing out of each tile snags on a seam, and the mover runs on', async () => {
    const page = await lab.open('#corner');
    await eventually(() => figure(page, 'Mover', 'Distance run')).toBeGreaterThan(300);
    expect(await figure(page, 'Push out of each tile', 'Snags')).toBeGreaterThan(0);
    expect(await figure(page, 'Mover', 'Snags')).toBe(0);
  });

  test('solved crates come to rest while pushed ones jitter, and they stir without warm starting', async () => {
    const page = await lab.open('#crate');
    const motion = (panel: string) => figure(page, panel, 'Motion per step');
    await eventually(() => motion('Push-out alone')).toBeGreaterThan(0.05);
    await eventually(() => motion('Solver')).toBe(0);
    expect(await motion('Push-out alone')).toBeGreaterThan(0.05);
    expect(await figure(page, 'Solver', 'Contact points')).toBe(8);
    await page.getByLabel('Warm starting').uncheck();
    await eventually(() => motion('Solver')).toBeGreaterThan(0);
  });

  test('dragging a brick of the sleeping pyramid wakes it', async () => {
    const page = await lab.open('#sandbox');
    const awake = () => figure(page, 'Sandbox', 'Awake');
    await eventually(awake).toBeLessThan(20);
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    await page.mouse.move(x + 0.53 * width, y + 0.7 * height);
    await page.mouse.down();
    await page.mouse.move(x + 0.53 * width, y + 0.2 * height, { steps: 3 });
    await eventually(awake).toBeGreaterThan(55);
    await page.mouse.up();
  });

  test('every view opens from the navigation and fits a phone, in the dark', async () => {
    const page = await lab.open('', { ...PHONE, colorScheme: 'dark', reducedMotion: 'reduce' });
    await page.locator('.panel').first().waitFor();
    for (const link of await page.locator('nav a').all()) {
      await link.click();
      await eventually(() => page.title()).toContain(await link.innerText());
      await page.locator('.panel').first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    }
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
    await page.getByRole('button', { name: 'Dark theme' }).click();
    expect(await page.locator('html').getAttribute('data-theme')).toBe('light');
  });
});
