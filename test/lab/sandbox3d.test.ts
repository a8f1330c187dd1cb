import { expect, test } from 'vitest';
import { objCube } from '../formats/models/support.js';
import {
  button,
  centerOf,
  describeLab,
  drop,
  eventually,
  goTo,
  linked,
  readout,
  shows,
  storedLink,
} from './support.js';

const SMALL = { viewport: { width: 700, height: 800 } };
const SHEET = 'v 0 0 0\nv 4 0 0\nv 0 0 4\nv 4 1 4\nf 1 3 2\nf 2 3 4\n';
const picture = (page) => page.locator('.viewport canvas').screenshot();
const choose = (page, option) => page.getByRole('radio', { name: option, exact: true }).check();

describeLab('the 3D sandbox', (lab) => {
  test('dragging a crate of the sleeping pyramid wakes it, and does not orbit', async () => {
    const page = await lab.open('#sandbox3d', SMALL);
    const awake = async () => Number(await readout(page, 'Awake'));
    await eventually(awake).toBeLessThan(15);
    const { x, y } = await centerOf(page.locator('.viewport canvas'));
    await page.mouse.move(x - 35, y - 15);
    await page.mouse.down();
    await page.mouse.move(x - 35, y - 120, { steps: 3 });
    await eventually(awake).toBeGreaterThan(25);
    await page.mouse.up();
    expect(linked(page)?.camera).toBeUndefined();
  });

  test('a paused scene takes single steps, shows its contact points, and outlives a visit elsewhere', async () => {
    const page = await lab.open(storedLink('sandbox3d-v1'), { ...SMALL, reducedMotion: 'reduce' });
    await shows(page, { Bodies: '33' });
    await choose(page, 'Stacks');
    await button(page, 'Step').click();
    const before = await picture(page);
    await page.getByLabel('Contact points').check();
    await eventually(async () => (await picture(page)).equals(before)).toBe(false);
    await button(page, 'Drop a toy').click();
    await shows(page, { Bodies: '65' });
    await goTo(page, 'Bullet');
    await goTo(page, '3D sandbox');
    await shows(page, { Bodies: '65' });
  });

  test('a model is a level or a body, an open one is said to be a hull, and a bad file changes nothing', async () => {
    const page = await lab.open('#sandbox3d', { ...SMALL, reducedMotion: 'reduce' });
    await shows(page, { Bodies: '64' });
    await drop(page, { 'cube.obj': objCube() });
    await shows(page, { Bodies: '36' });
    await choose(page, 'Body');
    await shows(page, { Bodies: '65' });
    expect(await page.getByRole('alert').count()).toBe(0);
    await drop(page, { 'sheet.obj': SHEET });
    await page.getByText(/open surface/).waitFor();
    await drop(page, { 'broken.glb': 'no model' });
    await page.getByText(/Nothing has changed/).waitFor();
    await eventually(() => linked(page)).toMatchObject({ files: ['sheet.obj'], role: 'body' });
    await page.reload();
    await page.getByText('Pick or drop sheet.obj').waitFor();
    await button(page, 'Close').click();
    await shows(page, { Bodies: '64' });
  });
});
