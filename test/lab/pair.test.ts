import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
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

describeLab('the pair view', (lab) => {
  test('the reference scene has a gap of 12.49 on A#2, and the sliders move it', async () => {
    const page = await lab.open('');
    const opening = { Verdict: 'Separated', 'Axes tested': '2 of 7', 'Critical axis': 'A#2', 'Largest gap': '12.49' };
    await shows(page, opening);
    expect(await page.locator('.ledger li').count()).toBe(7);
    const offset = page.getByRole('slider', { name: 'Offset X' });
    await offset.fill('35');
    await shows(page, { Verdict: 'Overlapping', 'Axes tested': '7 of 7', 'Push-out depth': '19.79', Distance: '0.00' });
    expect(await page.locator('.ghost').count()).toBe(1);
    await offset.fill('130');
    await shows(page, { Verdict: 'Separated', 'Largest gap': '73.14' });
    // The gap closes at the cosine of A's angle for each unit of offset.
    await page.getByRole('img', { name: /contact at .*, 55\.23$/ }).waitFor();
    await page.getByRole('slider', { name: 'Scale B' }).fill('2.5');
    await shows(page, { Verdict: 'Overlapping' });
  });

  test('either shape follows the mouse, and the keyboard', async () => {
    const page = await lab.open('#pair');
    await drag(page, page.locator('[data-side=b]'), -80, 0);
    await shows(page, { Verdict: 'Overlapping' });
    await drag(page, page.locator('[data-side=a]'), -120, 0);
    await shows(page, { Verdict: 'Separated' });
    const before = Number(await exact(page, 'Offset X').inputValue());
    await page.getByLabel('Shape B.').press('Shift+ArrowLeft');
    await page.keyboard.press(']');
    expect(Number(await exact(page, 'Offset X').inputValue())).toBeCloseTo(before - 10);
    expect(await exact(page, 'Angle B').inputValue()).toBe('-19');
  });

  test('a shape follows a finger on a phone, where the page is no wider than the screen', async () => {
    const page = await lab.open('#pair', PHONE);
    const from = await centerOf(page.locator('[data-side=b]'));
    await touchDrag(page, from, { x: from.x - 45, y: from.y });
    await shows(page, { Verdict: 'Overlapping' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  test('the background pans, two fingers zoom, and Fit undoes both', async () => {
    const page = await lab.open('#pair', PHONE);
    const shape = page.locator('[data-side=a] .outline');
    const before = await shape.boundingBox();
    const { x, y } = await page.locator('.stage').boundingBox();
    await touchDrag(page, { x: x + 20, y: y + 15 }, { x: x + 60, y: y + 15 });
    await eventually(async () => (await shape.boundingBox()).x).toBeCloseTo(before.x + 40, 0);
    const fingers = (gap: number) => [
      { x: x + 100 - gap, y: y + 15 },
      { x: x + 100 + gap, y: y + 15 },
    ];
    await touchDrag(page, fingers(30), fingers(60));
    await eventually(async () => (await shape.boundingBox()).width / before.width).toBeCloseTo(2, 0);
    await button(page, 'Fit').click();
    await eventually(() => shape.boundingBox()).toEqual(before);
  });

  test('pointing at a row of the ledger shows that axis, and "Show axes" shows all seven', async () => {
    const page = await lab.open('#pair');
    await button(page, /^B#3/).hover();
    await page.getByRole('img', { name: 'Shadows on B#3: overlap 5.50' }).waitFor();
    await page.getByLabel('Show axes').check();
    await page.getByRole('img', { name: 'Shadows on A#2: gap 12.49' }).waitFor();
    expect(await page.locator('.scene .axis').count()).toBe(7);
    expect(await page.locator('.scene .axis.critical').textContent()).toBe('A#2 critical');
  });

  test('corners can be added, dragged inward to make pieces, and removed', async () => {
    const page = await lab.open('#pair');
    await drag(page, page.locator('[data-edge="0.4"]'), -70, 50);
    await page.getByText('two convex pieces that decide').waitFor();
    expect(await page.locator('[data-corner]').count()).toBe(6);
    await page.locator('[data-corner="0.5"]').press('Delete');
    expect(await page.locator(':focus').getAttribute('data-corner')).toBe('0.4');
    await shows(page, { 'Axes tested': '2 of 7', 'Largest gap': '12.49' });
  });

  test("crossing edges get the library's message, and text that is not points changes nothing", async () => {
    const page = await lab.open('#pair');
    const points = page.getByLabel('Points');
    await points.fill('0,0 5,oops');
    expect(await page.getByRole('alert').innerText()).toContain('"oops" is not a finite number');
    await shows(page, { 'Largest gap': '12.49' });
    await points.fill('0,0 50,50 50,0 0,50');
    expect(await page.getByRole('alert').innerText()).toMatch(/polygon: .* cross at \(25, 25\)/);
    await shows(page, { Verdict: 'Invalid' });
    await page.getByLabel('Type').selectOption('hull');
    await shows(page, { Verdict: 'Separated' });
  });

  test('every type of shape works in both tabs', async () => {
    const page = await lab.open('#pair');
    for (const type of ['polyline', 'hull', 'box', 'circle', 'capsule', 'ellipse', 'segment', 'polygon']) {
      await page.getByLabel('Type').selectOption(type);
      await page.getByLabel('GJK').check();
      expect(await page.locator('.stepper p').innerText()).toMatch(/^Step 1 of \d+/);
      await page.getByLabel('Separating axes').check();
      expect(await readout(page, 'Distance')).toMatch(/^\d+\.\d+$/);
    }
  });

  test('the steps of GJK end at the true distance, or around the origin', async () => {
    const page = await lab.open('#pair');
    await page.getByLabel('GJK').check();
    const finish = async () => {
      while (await button(page, 'Next step').count()) await button(page, 'Next step').click();
      return page.locator('.stepper p').innerText();
    };
    expect(await finish()).toContain('12.49 apart');
    await exact(page, 'Offset X').fill('35');
    expect(await page.locator('.stepper p').innerText()).toMatch(/^Step 1 of/);
    expect(await finish()).toContain('holds the origin');
  });

  test('an edited hitbox outlasts a walk through the types and the examples, and a visit to another view', async () => {
    const page = await lab.open('#pair');
    const [points, own] = [page.getByLabel('Points'), '[[0,0], [90,0], [90,90], [0,90]],\n[[30,30], [60,30], [60,60]]'];
    await points.fill(own.replaceAll(' ', ''));
    for (const list of ['Type', 'Examples']) {
      for (const key of ['ArrowDown', 'ArrowUp']) for (let i = 0; i < 4; i++) await page.getByLabel(list).press(key);
      expect(await points.inputValue()).toContain('[60,60]');
    }
    await goTo(page, 'Bullet');
    await goTo(page, 'Pair');
    expect(await points.inputValue()).toBe(own);
    await points.fill('0,0 90,0 0,90');
    await eventually(() => linked(page)?.b.shape).toMatchObject({ points: { length: 3 }, holes: [] });
  });

  test('each drag, key and button is one step to undo and redo, and the address follows', async () => {
    const page = await lab.open('#pair');
    const [points, offset] = [page.getByLabel('Points'), exact(page, 'Offset X')];
    const corners = await points.inputValue();
    await drag(page, page.locator('[data-side=b]'), -80, 0);
    const dragged = await offset.inputValue();
    await button(page, 'Add corner').click();
    await button(page, 'Remove corner').click();
    expect(await points.inputValue()).toBe(corners);
    await page.keyboard.press('Control+z');
    expect(await page.locator('[data-corner]').count()).toBe(6);
    await button(page, 'Undo').click();
    expect([await points.inputValue(), await offset.inputValue()]).toEqual([corners, dragged]);
    await page.keyboard.press('Control+z');
    await shows(page, { 'Largest gap': '12.49' });
    await page.keyboard.press('Control+Shift+Z');
    await eventually(() => linked(page)?.b.position[0]).toBe(Number(dragged));
  });

  test('a press that slips changes nothing, and a small or thin hitbox is dragged whole', async () => {
    const page = await lab.open('#pair');
    await drag(page, page.locator('[data-side=b]'), 2, 1);
    await drag(page, page.locator('[data-corner="0.0"]'), 2, 1);
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    for (const corners of ['[-5,-5], [5,-5], [5,5], [-5,5]', '[-40,-3], [40,-3], [40,3], [-40,3]']) {
      await page.getByLabel('Points').fill(corners);
      const before = Number(await exact(page, 'Offset X').inputValue());
      await drag(page, page.locator('[data-side=b]'), 30, 0);
      expect(Number(await exact(page, 'Offset X').inputValue())).toBeGreaterThan(before);
      expect(await page.getByLabel('Points').inputValue()).toBe(corners);
    }
  });

  test("on a phone Tab goes down the page and reaches either shape's corners, and a refusal is in sight", async () => {
    const page = await lab.open('#pair', PHONE);
    await page.getByLabel('Shape A.').focus();
    await page.keyboard.press('Tab');
    expect(await page.locator('.of-a > :focus').getAttribute('data-corner')).toBe('0.0');
    await button(page, 'Fit').focus();
    const tops = [];
    while (!(await button(page, 'Copy as code').evaluate((last) => last === document.activeElement))) {
      await page.keyboard.press('Tab');
      tops.push(
        await page.evaluate(() =>
          Math.round(document.activeElement.closest('.panel').getBoundingClientRect().top + scrollY),
        ),
      );
    }
    expect(tops).toEqual(tops.toSorted((p, q) => p - q));
    await page.getByLabel('Points').fill('0,0 50,50 50,0 0,50');
    await page.locator('.shape-panel').getByText('cross at').waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    await page
      .getByLabel('Open file')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') });
    await eventually(async () => (await centerOf(page.getByText('a.txt'))).y).toBeLessThan(PHONE.viewport.height);
  });

  test('the link is on the clipboard, and the theme and the pair outlast a reload in another view', async () => {
    const page = await lab.open('#pair', { permissions: ['clipboard-read', 'clipboard-write'] });
    await exact(page, 'Offset X').fill('35');
    await button(page, 'Copy link').click();
    await page.getByText('Copied to the clipboard').waitFor();
    await page.waitForURL(await page.evaluate(() => navigator.clipboard.readText()));
    await page.keyboard.press('Escape');
    await button(page, 'Dark theme').click();
    await goTo(page, 'Bullet');
    await page.reload();
    await goTo(page, 'Pair');
    await shows(page, { 'Push-out depth': '19.79' });
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  });

  test('after a view has stopped, starting afresh leaves its link in the history', async () => {
    const page = await lab.open('#pair');
    await page.evaluate(() => {
      const { toFixed } = Number.prototype;
      console.error = () => undefined;
      Number.prototype.toFixed = function (digits) {
        const text = toFixed.call(this, digits);
        if (text === '19.79') throw new Error('a fault');
        return text;
      };
    });
    await exact(page, 'Offset X').fill('35');
    await button(page, 'Start afresh').click();
    await shows(page, { 'Largest gap': '12.49' });
    await page.goBack();
    await page.getByText('This view stopped: a fault').waitFor();
    await page.reload();
    await shows(page, { 'Push-out depth': '19.79' });
  });

  test('a dropped sprite is traced with its hole and copied as code, and an empty one changes nothing', async () => {
    const page = await lab.open('#pair');
    const png = async (hole: [number, number, number, number]) => {
      const address = await page.evaluate((hole) => {
        const context = Object.assign(document.createElement('canvas'), { width: 80, height: 80 }).getContext('2d');
        context.fillRect(10, 10, 60, 60);
        context.clearRect(...hole);
        return context.canvas.toDataURL();
      }, hole);
      return Buffer.from(address.split(',')[1], 'base64');
    };
    await shows(page, { 'Largest gap': '12.49' });
    await drop(page, { 'blank.png': await png([0, 0, 80, 80]), 'broken.png': 'no picture' });
    await page.getByText(/blank.png: .*no pixel has an alpha.*broken.png: .*cannot read it/s).waitFor();
    await shows(page, { 'Largest gap': '12.49' });
    await drop(page, { 'frame.png': await png([30, 30, 20, 20]) });
    await exact(page, 'Tolerance').fill('0');
    await button(page, 'Copy shape B').click();
    const input = `${await page.getByLabel('Copied text').inputValue()}console.log(shape.area);`;
    expect(execFileSync(process.execPath, ['--input-type=module'], { input }).toString()).toBe('3200\n');
    await button(page, 'Close').click();
    await button(page, 'Undo').click({ clickCount: 2 });
    await shows(page, { 'Largest gap': '12.49' });
    expect(await page.locator('.sprite').count()).toBe(0);
  });

  test('a link brings the pair back, in a new page and after a reload', async () => {
    const page = await lab.open('#pair');
    await exact(page, 'Offset X').fill('35');
    await button(page, 'Copy link').click();
    const link = await page.getByLabel('Copied text').inputValue();
    await shows(await lab.open(new URL(link).hash), { 'Push-out depth': '19.79' });
    await page.waitForURL(link);
    await page.reload();
    await shows(page, { 'Push-out depth': '19.79' });
  });

  test('a stored link of version 1 opens, and a cut or later one says why it does not', async () => {
    const link = storedLink('pair-v1');
    const page = await lab.open(link);
    await shows(page, { Verdict: 'Overlapping', 'Push-out depth': '5.00' });
    expect(await page.getByLabel('Show axes').isChecked()).toBe(true);
    await page.evaluate((hash) => (location.hash = hash), link.slice(0, -20));
    await page.getByText('damaged or was cut short').waitFor();
    await shows(page, { 'Push-out depth': '5.00' });
    await page.evaluate((hash) => (location.hash = hash), link.replace('/1/', '/2/'));
    await page.getByText('This link has version 2').waitFor();
  });

  test('the copied code of each example is a test that passes', async () => {
    const page = await lab.open('#pair');
    for (let index = 0; index < 5; index++) {
      await page.getByLabel('Examples').selectOption({ index });
      await button(page, 'Copy as code').click();
      const input = await page.getByLabel('Copied text').inputValue();
      expect(execFileSync(process.execPath, ['--input-type=module'], { input }).toString()).toMatch(/pass 1\n/);
      await button(page, 'Close').click();
    }
  });

  test('a saved scene opens as the same pair, and a bad file leaves the pair as it was', async () => {
    const page = await lab.open('#pair');
    await exact(page, 'Offset X').fill('35');
    const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Save scene').click()]);
    const file = {
      name: saved.suggestedFilename(),
      mimeType: 'application/json',
      buffer: readFileSync(await saved.path()),
    };
    await exact(page, 'Offset X').fill('130');
    await page.getByLabel('Open file').setInputFiles({ ...file, buffer: file.buffer.subarray(0, 60) });
    expect(await page.getByRole('alert').innerText()).toContain(file.name);
    await shows(page, { 'Largest gap': '73.14' });
    await page.getByLabel('Open file').setInputFiles(file);
    await shows(page, { 'Push-out depth': '19.79', 'Critical axis': 'A#2' });
  });
});
