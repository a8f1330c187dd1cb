import { expect, test } from 'vitest';
import { compressedCube, GltfFile, objCube } from '../formats/models/support.js';
import {
  button,
  centerOf,
  describeLab,
  drag,
  drop,
  eventually,
  exact,
  goTo,
  linked,
  PHONE,
  readout,
  shows,
  storedLink,
  touchDrag,
} from './support.js';

const verdict = (page) => page.locator('.verdict').innerText();
const type = (page, label, value) => exact(page, label).fill(String(value));
const picture = (page) => page.locator('.viewport canvas').screenshot();

async function withoutWebGL(lab, hash) {
  const page = await lab.open('');
  await page.evaluate((next) => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...rest);
    };
    location.hash = next;
  }, hash);
  await page.getByText('This browser has no WebGL').waitFor();
  return page;
}

async function openFiles(page, files) {
  const picked = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(content),
  }));
  await page.locator('input[type=file]').setInputFiles(picked);
}

describeLab('the 3D views', (lab) => {
  test('dragging moves and turns a solid, the background orbits, and the link keeps the pair', async () => {
    const page = await lab.open('#pair3d');
    await eventually(() => verdict(page)).toBe('Separated');
    expect(await page.locator('.ledger li').count()).toBe(15);
    await eventually(() => page.locator('.name-b').getAttribute('style')).toContain('left');
    const [from, to] = [await centerOf(page.locator('.name-b')), await centerOf(page.locator('.name-a'))];
    await page.keyboard.down('Shift');
    await drag(page, from, 40, 0);
    await page.keyboard.up('Shift');
    expect(await page.getByLabel('Turn y, exact').inputValue()).not.toBe('-30');
    await drag(page, from, to.x - from.x, to.y - from.y);
    await eventually(() => verdict(page)).toBe('Overlapping');
    const depth = await readout(page, 'Depth');
    await eventually(() => page.locator('.stage-label.measure').innerText()).toBe(`push ${depth}`);

    const [before, corner] = [await picture(page), await page.locator('.viewport').boundingBox()];
    await drag(page, { x: corner.x + 20, y: corner.y + 20 }, 100, 20);
    expect((await picture(page)).equals(before)).toBe(false);
    await eventually(() => linked(page)?.camera).toHaveLength(6);
    await page.reload();
    await eventually(() => readout(page, 'Depth')).toBe(depth);
    await button(page, 'Two boxes').click();
    await eventually(() => linked(page)?.b.position).toEqual([1.6, 0.3, 0]);
    await page.keyboard.press('Control+z');
    await shows(page, { Depth: depth });
  });

  test('without WebGL the ledger still answers, for every preset and shape', async () => {
    const page = await withoutWebGL(lab, '#pair3d');
    await page.getByRole('button', { name: 'Edge past edge' }).click();
    await eventually(() => readout(page, 'Critical axis')).toMatch(/A.*B/);
    await page.getByRole('button', { name: 'Flush stack' }).click();
    await eventually(() => verdict(page)).toBe('Touching');
    expect(await readout(page, 'Contact points')).toBe('4');
    await type(page, 'y', 0.375);
    await eventually(() => readout(page, 'Depth')).toBe('0.25');
    const shapes = page.getByLabel('Shape', { exact: true });
    for (const label of await shapes.locator('option').allInnerTexts()) {
      await shapes.selectOption({ label });
      expect(await page.locator('.ledger li').count()).toBeGreaterThan(0);
    }
  });

  test('the sample lists its clashes, a drag clears one before it ends, and the tree splits', async () => {
    const page = await lab.open('#model');
    await eventually(() => page.locator('.findings li').allInnerTexts()).toEqual([
      expect.stringMatching(/base × pulley/),
      expect.stringMatching(/right bearing × collar\s+1.50 deep/),
    ]);
    await page.getByRole('button', { name: /collar/ }).click();
    await page.getByLabel('Show its tree').check();
    await eventually(() => readout(page, 'Boxes')).toBe('1');
    await type(page, 'Level', 3);
    await eventually(() => readout(page, 'Boxes')).toBe('8');

    const deepest = await page.getByRole('slider', { name: 'Level' }).getAttribute('max');
    await type(page, 'Level', Number(deepest) - 1);
    await eventually(() => readout(page, 'Boxes')).not.toBe('8');
    const boxes = await readout(page, 'Boxes');
    await type(page, 'Level', deepest);
    await eventually(() => readout(page, 'Boxes')).not.toBe(boxes);

    await page.getByRole('button', { name: 'Show all' }).click();
    const { x, y } = await centerOf(page.locator('.viewport'));
    await drag(page, { x, y: y - 60 }, 1, 1);
    await page.getByText('Only those of pulley').waitFor();
    await drag(page, { x, y: y - 60 }, 1, 1);
    expect(await button(page, 'Put back').isDisabled()).toBe(true);
    await page.mouse.move(x, y - 60);
    await page.mouse.down();
    await page.mouse.move(x, y - 400, { steps: 2 });
    await eventually(() => readout(page, 'Clashes')).toBe('1');
    await page.mouse.up();
    await page.getByRole('button', { name: 'Put back' }).click();
    await eventually(() => readout(page, 'Clashes')).toBe('2');
  });

  test('going to a clash zooms in, a faded part orbits, and all of it outlasts another view', async () => {
    const page = await lab.open('#model');
    const distance = () => Math.hypot(...(linked(page)?.camera?.slice(3) ?? []));
    await button(page, 'Show all').click();
    await eventually(distance).toBeGreaterThan(0);
    const whole = distance();
    await button(page, /base × pulley/).click();
    await eventually(distance).toBeLessThan(0.7 * whole);
    await page.getByLabel('Chosen').selectOption({ label: 'collar' });
    await button(page, 'Show all').click();
    await eventually(distance).toBeCloseTo(whole);
    await page.getByLabel('Chosen').selectOption({ label: 'collar' });
    const { camera } = linked(page);
    const { x, y } = await centerOf(page.locator('.viewport'));
    await page.mouse.move(x, y - 60);
    await page.mouse.down();
    await eventually(async () => (await page.mouse.move(x + 60, y - 60), linked(page).camera)).not.toEqual(camera);
    await page.mouse.up();
    expect(linked(page)).toMatchObject({ chosen: ['collar'], moved: [] });

    await type(page, 'Move x', -2);
    await shows(page, { Clashes: '1' });
    const before = await picture(page);
    await goTo(page, 'Bullet');
    await goTo(page, 'Model');
    await eventually(async () => (await picture(page)).equals(before)).toBe(true);
    await page.keyboard.press('Control+z');
    await shows(page, { Clashes: '2' });
  });

  test('stored links of version 1 open', async () => {
    await shows(await withoutWebGL(lab, storedLink('pair3d-v1')), { Depth: '0.25' });
    const page = await withoutWebGL(lab, storedLink('model-v1'));
    await eventually(() => page.locator('.findings li').allInnerTexts()).toEqual([
      expect.stringMatching(/collar\s+0.50 deep/),
    ]);
    await shows(page, { Boxes: '4' });
  });

  test('a finger that slips leaves a solid alone, one that goes on moves it, and two zoom even from on it', async () => {
    const page = await lab.open('#pair3d', PHONE);
    await eventually(() => page.locator('.name-b').getAttribute('style')).toContain('left');
    const { x, y } = await centerOf(page.locator('.name-b'));
    await touchDrag(page, { x, y }, { x: x + 6, y });
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    await touchDrag(page, { x, y }, { x: x - 50, y });
    await eventually(() => verdict(page)).toBe('Overlapping');
    const depth = await readout(page, 'Depth');
    const fingers = (gap: number) => [0, gap].map((shift) => ({ x: x - 50 + shift, y }));
    await touchDrag(page, fingers(30), fingers(80));
    await eventually(() => linked(page)?.camera).toHaveLength(6);
    expect(await readout(page, 'Depth')).toBe(depth);
  });

  test('rows are grouped by kind and can be searched, and parts that coincide are said to', async () => {
    const page = await withoutWebGL(lab, '#model');
    const bolts = [1, 2, 3].map((i) => ({ name: `bolt.00${i}`, mesh: 0, translation: [2 * i, 0.75, 0] }));
    const twins = ['twin', 'copy'].map((name) => ({ name, mesh: 0, translation: [0, 5, 0] }));
    await drop(page, {
      'rig.glb': new GltfFile(
        [{ name: 'rail', mesh: 0, scale: [9, 1, 1] }, ...bolts, ...twins],
        [0, 1, 2, 3, 4, 5],
      ).glb(),
    });
    const rows = () => page.locator('.findings summary, .findings button').allInnerTexts();
    await eventually(rows).toEqual([
      expect.stringMatching(/twin × copy.*they coincide/s),
      expect.stringMatching(/bolt × rail\s+3 pairs, up to 0.25 m deep/),
    ]);
    await page.getByLabel('Search').fill('rail 002');
    await eventually(rows).toEqual([expect.stringMatching(/rail × bolt.002/)]);
  });

  test('files of every kind open in the worker, and a bad one leaves the model as it was', async () => {
    const page = await withoutWebGL(lab, '#model');
    const beside = new GltfFile([{ name: '<b>far</b>', mesh: 0, translation: [0.9, 0, 0] }]);
    await openFiles(page, {
      'draco.glb': (await compressedCube('KHR_draco_mesh_compression')).glb(),
      'far.gltf': JSON.stringify(beside.gltf('data/far.bin')),
      'far.bin': beside.bytes,
      'lid.obj': objCube([-0.5, 1, 0]),
    });
    await eventually(() => page.locator('.findings li').allInnerTexts()).toEqual([
      expect.stringMatching(/<b>far<\/b>\s+(0.10 m|100.00 mm) deep/),
    ]);
    expect([await readout(page, 'Parts'), await readout(page, 'Mates')]).toEqual(['3', '1']);
    await page.getByLabel('Chosen').selectOption({ label: '<b>far</b>' });
    await type(page, 'Move x', 0.5);
    await eventually(() => readout(page, 'Clashes')).toBe('0');

    await openFiles(page, { 'bad.obj': 'v 0 0 0\nf 1 2 3' });
    await page.getByText('bad.obj: line 2').waitFor();
    expect(await readout(page, 'Parts')).toBe('3');
    await openFiles(page, { 'packed.glb': (await compressedCube('EXT_meshopt_compression')).glb() });
    await eventually(() => readout(page, 'Triangles')).toBe('12');
  });
});
