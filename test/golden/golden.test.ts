// The same bits everywhere: one seeded program, in V8 twice and in SpiderMonkey, with WebAssembly and without.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, isQuick, serveFolder } from '../support/browser.js';
import { bundle } from '../support/bundle.js';

/** It changes with any change to a result's last bit. Replace it only when all three engines give the same new one. */
const GOLDEN = 'pairs 28d21b0d, worlds 5094c77, movers 96878c4a, solver 3310b763, meshes 8ee46785, solver3d 62f64eff';

/** The content security policy under which a page gets each build of the kernels. */
const POLICIES = { WebAssembly: "default-src 'self' 'wasm-unsafe-eval'", JavaScript: "default-src 'self'" };
const BUILDS = Object.keys(POLICIES);

/** Runs the tour, and says which build ran it. */
const REPORT = `
  let build = 'JavaScript';
  let result;
  if (globalThis.WebAssembly)
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...values) {
        super(...values);
        build = 'WebAssembly';
      }
    };
  try { result = bundled.tour(); } catch (error) { result = error; }
  globalThis.tour = build + ': ' + result;
  globalThis.dump?.('\\ntour in ' + tour + '\\n');`;

const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
let script: string;
let host: Awaited<ReturnType<typeof serveFolder>>;

beforeAll(async () => {
  script = `${(await bundle("export { tour } from './test/golden/program.js';", 'iife')).code};${REPORT}`;
  writeFileSync(join(folder, 'tour.js'), script);
  for (const [build, policy] of Object.entries(POLICIES)) {
    const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
    writeFileSync(join(folder, `${build}.html`), `<!doctype html>${head}<script src="tour.js"></script>`);
  }
  writeFileSync(join(folder, 'favicon.ico'), '');
  host = await serveFolder(folder);
});

afterAll(() => {
  host?.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});

test.each(BUILDS)('Node gives the golden hash in %s', (build) => {
  const input = `${build === 'JavaScript' ? 'delete globalThis.WebAssembly;' : ''}${script};process.stdout.write(tour);`;
  expect(execFileSync(process.execPath, { input, encoding: 'utf8' })).toBe(`${build}: ${GOLDEN}`);
});

describeInBrowser('Chromium', (tabs) => {
  test.each(BUILDS)('gives the golden hash in %s', async (build) => {
    expect(await (await tabs.open(`${host.url}${build}.html`)).evaluate('tour')).toBe(`${build}: ${GOLDEN}`);
  });
});

const firefox = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
if (!firefox && !process.env.CI) process.stderr.write('Skipped the golden hash in Firefox: there is none on PATH.\n');

test.runIf(!isQuick && (firefox || process.env.CI)).each(BUILDS)(
  'Firefox gives the golden hash in %s',
  async (build) => {
    // The page reports through standard output, so nothing has to drive Firefox.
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
      ['--headless', '--no-remote', '--profile', profile, `${host.url}${build}.html`],
      {
        env: { ...process.env, HOME: folder },
        stdio: ['ignore', 'pipe', 'ignore'],
        timeout: 100_000,
      },
    );
    const closed = once(browser, 'exit');
    let reported = '';
    for await (const line of createInterface(browser.stdout)) if ((reported = line).startsWith('tour in ')) break;
    browser.kill();
    await closed;
    expect(reported).toBe(`tour in ${build}: ${GOLDEN}`);
  },
);
