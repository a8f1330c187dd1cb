import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  button,
  CAVE,
  describeLab,
  drop,
  eventually,
  exact,
  fixture,
  goTo,
  linked,
  PHONE,
  readout,
  shows,
  storedLink,
} from './support.js';

const picture = (page: Page) => page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const overlaps = (page: Page) => page.getByRole('region', { name: 'Overlaps' }).locator('small').allInnerTexts();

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
    await drop(page, { 'tiles.png': 'not even a picture' });
    expect(await page.getByRole('alert').innerText()).toMatch(/tiles\.png: not used/);
    await shows(page, { Colliders: '2' });
    await button(page, 'Undo').click({ clickCount: 2 });
    await shows(page, { Colliders: '8' });
  });

  test('floors are shown one at a time, with a row for each place, and a tick leaves other layers alone', async () => {
    const page = await lab.open('#level');
    await shows(page, { Colliders: '8' });
    await drop(page, [fixture('tower.ldtk')]);
    await shows(page, { Colliders: '1' });
    await page.getByLabel('Entities').check();
    await eventually(() => overlaps(page)).toEqual([
      expect.stringMatching(/^overlap 5\.00 at/),
      expect.stringMatching(/^overlap 2\.00 at/),
    ]);
    await button(page, /in the pair view/)
      .last()
      .click();
    await shows(page, { 'Push-out depth': '2.00' });
    await page.goBack();
    await page.getByLabel('Collisions', { exact: true }).uncheck();
    await shows(page, { Colliders: '1' });
    await page.getByLabel('Collisions', { exact: true }).check();
    // The ladder is not solid, as at first.
    await shows(page, { Colliders: '2' });
    const levels = page.getByLabel('Show', { exact: true });
    expect(await levels.locator('option').allInnerTexts()).toEqual(['Hall (2 to look at)', 'Attic']);
    await levels.selectOption({ label: 'Attic' });
    await eventually(() => overlaps(page)).toEqual([]);
  });

  test('the level, its layers and the camera outlast another view, a change on disk, and a link', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'oneshadow-level-'));
    const files = CAVE.map((path) => (cpSync(path, join(folder, basename(path))), join(folder, basename(path))));
    const page = await lab.open('#level');
    await shows(page, { Colliders: '8' });
    await page.getByLabel('Open files').setInputFiles(files);
    await page.getByLabel('Rock').check();
    writeFileSync(files[0], readFileSync(files[0], 'utf8').replace('y="35"', 'y="36.5"'));
    await page.getByLabel('Things').check();
    await button(page, /overlap 3\.00/).click();
    const before = await picture(page);
    await goTo(page, 'Bullet');
    await goTo(page, 'Level');
    await eventually(() => picture(page)).toBe(before);
    await page.getByLabel('Open files').setInputFiles(files[0]);
    await eventually(() => overlaps(page)).toEqual([expect.stringContaining('4.50')]);
    rmSync(folder, { recursive: true });

    await eventually(() => linked(page)?.camera).toHaveLength(4);
    await page.reload();
    await page.getByRole('region', { name: 'Open cave.tmx' }).waitFor();
    await drop(page, CAVE);
    await shows(page, { Colliders: '3' });
    await eventually(() => picture(page)).toBe(before);
  });

  test('without a marker the character starts on a floor inside, a tile tall, and no control keeps its keys', async () => {
    const page = await lab.open('#level');
    await shows(page, { Colliders: '8' });
    await drop(page, [fixture('tower.ldtk')]);
    await shows(page, { Colliders: '1' });
    await button(page, 'Walk this level').click();
    await shows(page, { State: 'grounded' });
    expect(await exact(page, 'Height').inputValue()).toBe('15');
    expect(Number(await readout(page, 'Y'))).toBeCloseTo(64 - 7.5, 1);
    await page.getByLabel('Top-down').check();
    const x = Number(await readout(page, 'X'));
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Space');
    await eventually(async () => Number(await readout(page, 'X'))).toBeLessThan(x);
    expect(await page.getByLabel('Top-down').isChecked()).toBe(true);
  });

  test('a stored link of version 1 asks for its file, and then applies', async () => {
    const page = await lab.open(storedLink('level-v1'));
    await page.getByLabel('Open files').setInputFiles(fixture('tower.ldtk'));
    await shows(page, { Colliders: '2' });
    await button(page, 'Walk this level').click();
    await shows(page, { State: 'free' });
    expect(await exact(page, 'Height').inputValue()).toBe('12');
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
