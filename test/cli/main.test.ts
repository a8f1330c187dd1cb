// The built command in a process of its own: exit statuses, streams and files.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { xmlMap } from '../formats/support.js';
import { times } from '../support/random.js';
import { json, run, scratchFolder, square } from './support.js';

const { folder, scene } = scratchFolder();
const node = (...words: string[]) =>
  spawnSync(process.execPath, ['--max-old-space-size=512', ...words], { encoding: 'utf8' });
const spawn = (...words: string[]) => node('dist/cli/main.js', ...words);
const pair = scene('pair.json', [square('a', 0), square('b', 1)]);

test('results go to standard output alone, and --fail-on gives status 1', () => {
  const { status, stdout, stderr } = spawn('check', pair, '--json', '--fail-on', 'overlap');
  expect([status, JSON.parse(stdout).pairs.length, stderr]).toEqual([1, 1, '']);
});

test.each([
  [[], 'Usage: oneshadow'],
  [['chekc'], 'Did you mean check?'],
  [['check', pair, '--clearance', '1,5'], 'Give a distance'],
  [['check', 'gone.tmx'], 'oneshadow: gone.tmx: there is no such file'],
])('bad usage or input (%#) gives status 2 and no stack trace', (words, message) => {
  const { status, stdout, stderr } = spawn(...words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a fault of our own gives status 3', () => {
  const sabotage = 'data:text/javascript,Math.hypot = () => { throw new TypeError("broken") }';
  const { status, stderr } = node('--import', sabotage, 'dist/cli/main.js', 'check', pair);
  expect([status, stderr]).toEqual([3, expect.stringContaining('a fault in oneshadow')]);
});

test('a small file that would fuse into too many pieces is refused within a 512 MB heap', () => {
  const cells = new Uint32Array(2101 * 2000).map((_, i) => i & 1);
  const data = `<data encoding="base64" compression="zlib">${deflateSync(cells, { level: 1 }).toString('base64')}</data>`;
  writeFileSync(
    join(folder, 'checkers.tmx'),
    xmlMap(`<layer name="Walls" width="2101" height="2000">${data}</layer>`)['map.tmx'],
  );
  const { status, stderr } = spawn('check', join(folder, 'checkers.tmx'));
  expect([status, stderr]).toEqual([2, expect.stringContaining('past the limit')]);
});

test('a converted level checks as the level does', async () => {
  const output = join(folder, 'level.json');
  expect((await run('convert', 'examples/level.tmx', '-o', output)).text).toContain('crossing-edges');
  expect(await json('check', output)).toEqual(await json('check', 'examples/level.tmx'));
});

test('an output is written whole or not at all, through a link, and never over an input', async () => {
  const [kept, link] = [join(folder, 'kept.json'), join(folder, 'link.json')];
  writeFileSync(kept, 'as it was');
  symlinkSync(kept, link);
  const before = readdirSync(folder);
  await expect(run('convert', 'gone.tmx', '-o', kept)).rejects.toThrow('no such file');
  await expect(run('convert', pair, '-o', pair)).rejects.toThrow('one of the files being read');
  await expect(run('convert', pair, '-o', folder)).rejects.toThrow('it is a folder');
  await expect(run('check', pair, '--svg', join(folder, 'gone', 'a.svg'))).rejects.toThrow('its folder does not exist');
  expect(readFileSync(kept, 'utf8')).toBe('as it was');
  await run('convert', pair, '-o', link);
  expect([readFileSync(kept, 'utf8'), readdirSync(folder)]).toEqual([
    expect.stringContaining('oneshadow-scene'),
    before,
  ]);
});

test('a read-only file is not replaced', async () => {
  const locked = join(folder, 'locked.json');
  writeFileSync(locked, 'as it was');
  chmodSync(locked, 0o444);
  await expect(run('convert', pair, '-o', locked)).rejects.toThrow('it is read-only');
  expect(readFileSync(locked, 'utf8')).toBe('as it was');
});

test.skipIf(process.platform === 'win32')('standard output that is cut short is a failure', () => {
  const long = scene(
    'long.json',
    times(3000, (i) => square(`box${i}`, 3 * i)),
  );
  const shell = (script: string) =>
    spawnSync('bash', ['-c', script, process.execPath, long, join(folder, 'cut.json')], { encoding: 'utf8' });
  const convert = '"$0" dist/cli/main.js convert "$1" -o -';
  expect(shell(`ulimit -f 10; ${convert} > "$2"`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('standard output'),
  });
  expect(shell(`set -o pipefail; ${convert} | head -c 10`)).toMatchObject({ status: 141, stderr: '' });
});

test.skipIf(process.platform === 'win32')('Ctrl-C in the middle of a write leaves the old file, and no other', () => {
  const kept = join(folder, 'interrupted.json');
  writeFileSync(kept, 'as it was');
  const before = readdirSync(folder);
  const interrupt = `data:text/javascript,import fs from 'node:fs'; import module from 'node:module';
    fs.fsyncSync = () => process.kill(process.pid, 'SIGINT'); module.syncBuiltinESMExports();`;
  const { signal } = node('--import', interrupt, 'dist/cli/main.js', 'convert', pair, '-o', kept);
  expect([signal, readFileSync(kept, 'utf8'), readdirSync(folder)]).toEqual(['SIGINT', 'as it was', before]);
});

test('npm start prints the ledger of the reference scene, says what to try next, and exits', () => {
  const { status, stdout } = node('examples/start.js');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/gap 12.49 {2}← critical[^]*Try next/)]);
});
