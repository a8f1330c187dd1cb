import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { building, stepSample, threeMf } from '../formats/models/cad-support.js';
import { describeInBrowser } from '../support/browser.js';
import { CAVE, drop, shows } from './support.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const running: ChildProcess[] = [];
let cwd: string;

beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'oneshadow lab '));
  cpSync(dirname(CAVE[0]), cwd, { recursive: true });
  writeFileSync(join(cwd, 'notes.txt'), 'private');
});
afterEach(() => {
  for (const child of running.splice(0)) child.kill();
  rmSync(cwd, { recursive: true });
});

async function start(...words: string[]): Promise<URL> {
  const child = spawn(process.execPath, [MAIN, 'lab', ...words, '--port', '0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  running.push(child);
  const [output] = await once(child.stdout, 'data');
  return new URL(/http:\S+/.exec(output)[0]);
}

/** Unlike fetch, this sends the path and the host as they are. */
async function statusOf({ hostname, port }: URL, path: string, options = {}): Promise<number> {
  const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response');
  return response.resume().statusCode;
}

test("the server gives out the lab and the scene's files on 127.0.0.1, and nothing else", async () => {
  const address = await start('cave.tmx');
  expect(address.hostname).toBe('127.0.0.1');
  for (const path of ['/', '/scene?path=cave.tmx', '/scene?path=tiles/rock.tsx', '/scene?path=tiles/barrel.tx']) {
    expect(await statusOf(address, path), path).toBe(200);
  }
  for (const path of [
    '/notes.txt',
    '/scene',
    '/scene?path=notes.txt',
    '/scene?path=tiles/../notes.txt',
    '/../cli/main.js',
    '/%',
    '//',
  ]) {
    expect(await statusOf(address, path), path).toBe(404);
  }
  expect(await statusOf(address, '/', { headers: { host: 'elsewhere.test' } })).toBe(403);
  expect(await statusOf(address, '/', { method: 'POST' })).toBe(405);
});

test('a tileset that the map gains while the lab runs is served too', async () => {
  const address = await start('cave.tmx');
  cpSync(join(cwd, 'tiles/rock.tsx'), join(cwd, 'moss.tsx'));
  expect(await statusOf(address, '/scene?path=moss.tsx')).toBe(404);
  writeFileSync(join(cwd, 'cave.tmx'), readFileSync(CAVE[0], 'utf8').replace('tiles/rock.tsx', 'moss.tsx'));
  expect(await statusOf(address, '/scene?path=moss.tsx')).toBe(200);
});

test('a missing file, a wrong layer or a bad or busy port ends with status 2 and the cause', async () => {
  const { port } = await start();
  const cases = {
    'no such file': ['lost.tmx'],
    'nothing solid matches': ['cave.tmx', '--layer', 'Lava'],
    'from 0 to 65535': ['--port', '70000'],
    'is in use': ['--port', port],
  };
  for (const [cause, words] of Object.entries(cases)) {
    const { status, stderr } = spawnSync(process.execPath, [MAIN, 'lab', ...words], {
      cwd,
      encoding: 'utf8',
      timeout: 30_000,
    });
    expect(stderr).toContain(cause);
    expect(status).toBe(2);
  }
});

describeInBrowser('oneshadow lab', (browser) => {
  test('with a level it opens the level view on the layers named, and without one the pair view', async () => {
    const page = await browser.open((await start('cave.tmx', '--layer', 'rock')).href);
    await shows(page, { Colliders: '1' });
    await page.getByLabel('Things').check();
    await shows(page, { Colliders: '3' });
    await shows(await browser.open((await start()).href), { 'Largest gap': '12.49' });
  });

  test('a STEP assembly opens with the verdicts of the check command, and so do dropped IFC and 3MF files', async () => {
    writeFileSync(join(cwd, 'as1.stp'), stepSample('cax-if/as1-oc-214.stp'), 'latin1');
    const page = await browser.open((await start('as1.stp')).href);
    const { stdout } = spawnSync(process.execPath, [MAIN, 'check', 'as1.stp', '--json'], { cwd, encoding: 'utf8' });
    await shows(page, { Parts: '18', Clashes: '0', Mates: String(JSON.parse(stdout).pairs.length) });
    await drop(page, { 'house.ifc': building({ pipeRadius: 110 }) });
    await shows(page, { Parts: '4', Clashes: '1' });
    expect(await page.getByLabel('Z up').isChecked()).toBe(true);
    await drop(page, { 'cube.3mf': threeMf() });
    await shows(page, { Parts: '1', Triangles: '12' });
  });
});
