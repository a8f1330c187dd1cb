// What browsers do differently: pointer events, clipping, focus, files, workers and the clipboard.
import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { objCube } from '../formats/models/support.js';
import { launchFirefox } from './marionette.js';
import { CAVE, eventually, serveLab } from './support.js';

const executable = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
if (!executable && !process.env.CI) process.stderr.write('Skipped the lab in Firefox: there is none on PATH.\n');

const [CONTROL, TAB] = ['\uE009', '\uE004'];

describe.runIf(executable || process.env.CI)('the lab in Firefox', () => {
  let firefox: Awaited<ReturnType<typeof launchFirefox>>;
  let host: Awaited<ReturnType<typeof serveLab>>;
  beforeAll(async () => {
    host = await serveLab();
    firefox = await launchFirefox(executable ?? expect.fail('Under CI there must be a Firefox on PATH.'));
  });
  afterAll(async () => {
    await firefox?.close();
    host.close();
  });

  const open = (hash: string) => firefox.send('Navigate', { url: host.url + hash });
  const find = (value: string) =>
    firefox.send('FindElement', { using: value[0] === '/' ? 'xpath' : 'css selector', value });
  const on = async (selector: string, command: string, parameters = {}) =>
    firefox.send(command, { id: Object.values(await find(selector))[0], ...parameters });
  const click = (text: string) => on(`//*[self::button or self::label][normalize-space()="${text}"]`, 'ElementClick');
  const type = (selector: string, text: string) => on(selector, 'ElementSendKeys', { text });
  const valueOf = (selector: string) => on(selector, 'GetElementProperty', { name: 'value' });
  const run = (script: string, ...args) => firefox.send('ExecuteScript', { script, args, sandbox: null });
  const shows = (name: string, value: string) =>
    eventually(() => run('return document.querySelector(arguments[0])?.textContent', `[data-readout="${name}"]`)).toBe(
      value,
    );

  test('a thin hitbox is dragged whole, undone, reached by Tab, and copied to the other side', async () => {
    await open('#pair');
    const corners = '[-40,-3], [40,-3], [40,3], [-40,3]';
    await type('textarea', `${CONTROL}a${CONTROL}${corners}`);
    const actions = [
      { type: 'pointerMove', origin: await find('[data-side=b] .outline'), x: 0, y: 0 },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerMove', origin: await find('[data-side=a] .outline'), x: 0, y: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await firefox.send('PerformActions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    await shows('Verdict', 'Overlapping');
    expect(await valueOf('textarea')).toBe(corners);
    await type('.stage', `${CONTROL}z`);
    expect(await valueOf('[aria-label="Offset X, exact"]')).toBe('68');
    const tab = ['keyDown', 'keyUp'].map((type) => ({ type, value: TAB }));
    for (const label of [/^Shape A/, /^Corner 1/]) {
      await firefox.send('PerformActions', { actions: [{ type: 'key', id: 'keyboard', actions: tab }] });
      expect(await run('return document.activeElement.ariaLabel ?? document.activeElement.tagName')).toMatch(label);
    }

    await click('Copy shape A');
    await find('//*[contains(text(), "Copied to the clipboard")]');
    await click('Close');
    await click('B');
    await type('textarea', `${CONTROL}av`);
    await eventually(() => run('return document.querySelectorAll(".ledger li").length')).toBe(4);
    expect(await valueOf('textarea')).toContain('polygon([[-71.5, -40.3]');
    expect(await run('return document.querySelector(".notice")')).toBeNull();
  });

  test('picked files open as a level, and dropped ones as a model', async () => {
    await open('#level');
    await shows('Colliders', '8');
    await type('[type=file]', CAVE.join('\n'));
    await click('Rock');
    await shows('Colliders', '1');
    await open('#model');
    await shows('Clashes', '2');
    await run(
      `const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(arguments[0])) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));`,
      { 'a.obj': objCube(), 'b.obj': objCube([0.5, 0.5, 0.5]) },
    );
    await shows('Parts', '2');
    await shows('Clashes', '1');
  });
});
