import { expect, test } from 'vitest';
import { compressedCube, GltfFile, objCube } from '../formats/models/support.js';
import { describeLab, eventually, readout } from './support.js';

const verdict = (page) => page.locator('.verdict').innerText();
const type = (page, label, value) => page.getByLabel(`${label}, exact`, { exact: true }).fill(String(value));
const picture = (page) => page.locator('.viewport canvas').screenshot();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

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
    const [from, to] = [await middleOf(page.locator('.name-b')), await middleOf(page.locator('.name-a'))];
    const drag = async (start, end) => {
      await page.mouse.move(...start);
      await page.mouse.down();
      await page.mouse.move(...end, { steps: 2 });
      await page.mouse.up();
    };
    await page.keyboard.down('Shift');
    await drag(from, [from[0] + 40, from[1]]);
    await page.keyboard.up('Shift');
    expect(await page.getByLabel('Turn y, exact').inputValue()).not.toBe('-30');
    await drag(from, to);
    await eventually(() => verdict(page)).toBe('Overlapping');
    const depth = await readout(page, 'Depth');
    await eventually(() => page.locator('.stage-label.measure').innerText()).toBe(`push ${depth}`);

    const [before, corner] = [await picture(page), await page.locator('.viewport').boundingBox()];
    await drag([corner.x + 20, corner.y + 20], [corner.x + 120, corner.y + 40]);
    expect((await picture(page)).equals(before)).toBe(false);
    await page.reload();
    await eventually(() => readout(page, 'Depth')).toBe(depth);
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

    await page.getByRole('button', { name: 'Show all' }).click();
    const [x, y] = await middleOf(page.locator('.viewport'));
    await page.mouse.move(x, y - 60);
    await page.mouse.down();
    await page.mouse.move(x, y - 400, { steps: 2 });
    await page.getByText('Only those of pulley').waitFor();
    await eventually(() => readout(page, 'Clashes')).toBe('1');
    await page.mouse.up();
    await page.getByRole('button', { name: 'Put back' }).click();
    await eventually(() => readout(page, 'Clashes')).toBe('2');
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
    await eventually(() => page.locator('.findings li').allInnerTexts()).toEqual([expect.stringMatching(/0.10/)]);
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
