// The package as a stranger gets it: installed outside the checkout, from a tarball and from git.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const home = mkdtempSync(join(tmpdir(), 'oneshadow-'));
const source = join(home, 'source');
const { name, version, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const tarball = join(home, `${name}-${version}.tgz`);
const tool = (command: string) => resolve('node_modules/.bin', command);
// The settings that `npm test` hands down would point a nested npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^(npm_config_local_prefix|NODE_ENV)$/.test(key)),
);

async function run(cwd: string, command: string, ...parameters: string[]) {
  const fail = (error) => expect.fail(`${error.message}\n${error.stdout}`);
  return (await promisify(execFile)(command, parameters, { cwd, env }).catch(fail)).stdout;
}

beforeAll(async () => {
  cpSync('.', source, {
    recursive: true,
    filter: (path) => !['node_modules', 'dist', '.git'].includes(basename(path)),
  });
  await run(source, 'git', 'init', '--quiet');
  await run(source, 'git', 'add', '--all');
  await run(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-qm',
    'Copy',
  );
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  await run(source, 'npm', 'pack', '--pack-destination', home);
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

test('publint and are-the-types-wrong find nothing', async () => {
  expect(await run(home, tool('publint'), 'run', tarball, '--strict')).toContain('All good');
  await run(home, tool('attw'), tarball, '--profile', 'esm-only');
});

const TYPED_PROGRAM = `
import { box, Collider, penetration, World } from 'oneshadow';
import * as solid from 'oneshadow/3d';
import { Body, Simulation } from 'oneshadow/physics2d';
import { readScene } from 'oneshadow/formats';
import 'oneshadow/draw';
import SAT, { Vector } from 'oneshadow/sat';

const crate = new Collider(box(2, 2), { data: { health: 3 } });
new World().add(crate);
new Simulation().add(new Body(new Collider(box(1, 1))));
const disc: SAT.Circle = new SAT.Circle(new Vector(1, 2), 3);
const cube = new solid.Collider(solid.box(2, 2, 2));
const { colliders } = await readScene('scene.json');
console.log(penetration(crate, crate)?.depth, solid.penetration(cube, cube)?.depth, crate.data.health, disc.r, colliders.length);
// @ts-expect-error A 3D collider is no 2D one.
export const mixed = () => penetration(crate, cube);
`;

describe.each([
  ['a tarball', tarball],
  ['git', `git+${pathToFileURL(source)}`],
])('installed from %s', (origin, specifier) => {
  const app = join(home, `from ${origin}`);
  const command = join(app, 'node_modules/.bin/oneshadow');

  beforeAll(async () => {
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
    cpSync('examples/reference.json', join(app, 'scene.json'));
    await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);
  }, 600_000);

  test('a typed program compiles and runs', async () => {
    writeFileSync(join(app, 'main.ts'), TYPED_PROGRAM);
    await run(app, tool('tsc'), 'main.ts', '--strict', '--module', 'nodenext', '--target', 'es2022');
    expect(await run(app, process.execPath, '-e', "process.env.FORCE_COLOR = 0; import('./main.js')")).toBe(
      '2 2 3 3 2\n',
    );
  });

  test('require() loads every entry point that needs no peer', async () => {
    const entries = Object.keys(exports)
      .filter((entry) => entry !== './three')
      .map((entry) => name + entry.slice(1));
    const script = `${JSON.stringify(entries)}.every((entry) => Object.keys(require(entry)).length > 0) + ''`;
    expect(await run(app, process.execPath, '--input-type=commonjs', '-p', script)).toBe('true\n');
  });

  test('the command explains a scene', async () => {
    expect(await run(app, command, 'explain', 'scene.json', 'A', 'B')).toContain('A#2');
  });

  test('the lab is served, with its script', async () => {
    const server = spawn(command, ['lab', '--port', '0'], { cwd: app, env });
    try {
      const [line] = await once(server.stdout, 'data');
      const address = String(line).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0] ?? expect.fail(String(line));
      const page = await (await fetch(address)).text();
      const script = await fetch(new URL(page.match(/<script[^>]* src="([^"]+)"/)?.[1] ?? expect.fail(page), address));
      expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
    } finally {
      server.kill();
    }
  });
});
