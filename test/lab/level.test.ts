import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { CAVE, describeLab, eventually, PHONE, readout, shows } from './support.js';

const picture = (page: Page) => page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function drop(page: Page, paths: string[]) {
  const files = paths.map((path) => [basename(path), readFileSync(path, 'utf8')]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

describeLab('the level view', (lab) => {
  test('a picked map asks for its solid layers, lists an overlap by its names as text, and opens it as a pair', async () => {
    const page = await lab.open('#level');
    await shows(page, { Colliders: '8' });
    await page.getByLabel('Open files').setInputFiles(CAVE.toReversed());
    await page.getByLabel('Rock').click();
    await shows(page, { Colliders: '1' });
    await page.getByLabel('Things', { exact: true }).check();
    const overlap = page.getByRole('button', { name: /overlap 3\.00/ });
    expect(await overlap.innerText()).toContain('<img src=x onerror=alert(1)>');
    const before = await picture(page);
    await overlap.click();
    await eventually(() => picture(page)).not.toBe(before);
    await page.getByRole('button', { name: /in the pair view/ }).click();
    await shows(page, { Verdict: 'Overlapping', 'Push-out depth': '3.00' });
    expect(await page.locator('main img').count()).toBe(0);
    await page.goBack();
    await shows(page, { Colliders: '3' });
    await page.getByLabel('Things', { exact: true }).uncheck();
    await shows(page, { Colliders: '1' });
    await page.getByLabel('Rock').uncheck();
    await shows(page, { Colliders: '0' });
  });

  test('a dropped map without its tileset says so and changes nothing, and the tileset can follow', async () => {
    const page = await lab.open('#level');
    await shows(page, { Colliders: '8' });
    await drop(page, CAVE.slice(0, 1));
    expect(await page.getByRole('alert').innerText()).toMatch(/cave\.tmx.*rock\.tsx.*not among the files/);
    await shows(page, { Colliders: '8' });
    await drop(page, CAVE.slice(1));
    await page.getByLabel('Things').click();
    await shows(page, { Colliders: '2' });
  });

  test('the character lands, walks until a crate stops it, and jumps onto the crate', async () => {
    const page = await lab.open('#level');
    await page.getByRole('button', { name: 'Walk this level' }).click();
    await shows(page, { State: 'grounded' });
    const at = async (axis: string) => Number(await readout(page, axis));
    await page.keyboard.down('ArrowRight');
    // The crate's side is at 200, and the character's radius is 9.
    await eventually(() => at('X')).toBeCloseTo(191, 1);
    await page.keyboard.press('Space');
    await eventually(() => at('X')).toBeGreaterThan(200);
  });

  test('a finger on the pad walks the character', async () => {
    const page = await lab.open('#level', PHONE);
    await page.getByRole('button', { name: 'Walk this level' }).tap();
    await shows(page, { X: '112.00' });
    await page.getByRole('button', { name: 'right' }).tap();
    await eventually(async () => Number(await readout(page, 'X'))).toBeGreaterThan(112);
  });
});
