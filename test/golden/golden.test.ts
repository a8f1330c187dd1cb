// The same bits everywhere: one seeded program, in V8 twice and in SpiderMonkey.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, isQuick } from '../support/browser.js';
import { bundle } from '../support/bundle.js';

/** It changes with any change to a result's last bit. Replace it only when all three engines give the same new one. */
const GOLDEN = 'pairs 86696b82, worlds 2ce08337, movers c32361c1, solver ee1be2f0, meshes b2d4b763';

const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
const page = pathToFileURL(join(folder, 'index.html')).href;
let script: string;

beforeAll(async () => {
  script = (await bundle("export { tour } from './test/golden/program.js';", 'iife')).code;
  writeFileSync(join(folder, 'tour.js'), script);
  const report =
    'let result; try { result = bundled.tour(); } catch (error) { result = error; } globalThis.dump?.(`\\ntour: ${result}\\n`);';
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><meta charset="utf-8"><script src="tour.js"></script><script>${report}</script>`,
  );
});

afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));

test('Node gives the golden hash', () => {
  expect(new Function(`${script}; return bundled.tour();`)()).toBe(GOLDEN);
});

describeInBrowser('Chromium', (tabs) => {
  test('gives the golden hash', async () => {
    expect(await (await tabs.open(page)).evaluate('result')).toBe(GOLDEN);
  });
});

const firefox = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
if (!firefox && !process.env.CI) process.stderr.write('Skipped the golden hash in Firefox: there is none on PATH.\n');

test.runIf(!isQuick && (firefox || process.env.CI))('Firefox gives the golden hash', async () => {
  // The page reports through standard output, so Firefox needs no network at all.
  const settings = {
    'browser.dom.window.dump.enabled': true,
    'network.dns.disabled': true,
    'dom.max_script_run_time': 0,
  };
  const profile = mkdtempSync(join(folder, 'profile-'));
  writeFileSync(
    join(profile, 'user.js'),
    Object.entries(settings)
      .map(([name, value]) => `user_pref("${name}", ${value});`)
      .join('\n'),
  );
  const browser = spawn(
    firefox ?? expect.fail('Under CI there must be a Firefox on PATH.'),
    ['--headless', '--no-remote', '--profile', profile, page],
    {
      env: { ...process.env, HOME: folder },
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: 100_000,
    },
  );
  const closed = once(browser, 'exit');
  let reported = '';
  for await (const line of createInterface(browser.stdout)) if ((reported = line).startsWith('tour: ')) break;
  browser.kill();
  await closed;
  expect(reported).toBe(`tour: ${GOLDEN}`);
});
