import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, run, scratchFolder, square } from './support.js';

const { folder, scene } = scratchFolder();

test('the reference scene has 7 axes, and a gap of 12.49 on A#2', async () => {
  const svg = join(folder, 'ledger.svg');
  const ledger = await json('explain', 'examples/reference.json', 'A', 'B', '--svg', svg);
  expect(ledger).toMatchObject({ relation: 'separate', tested: 2, rows: { length: 7 }, critical: { label: 'A#2' } });
  expect(ledger.critical.margin).toBeCloseTo(-12.49, 2);
  expect((await run('explain', 'examples/reference.json', 'A', 'B')).text).toMatch(/A#2 .* gap 12.49 {2}← critical/);
  expect(readFileSync(svg, 'utf8')).toContain('gap 12.49 (critical)');
});

test.each([
  [2.0001, 1, 'separate, 0.0001 apart'],
  [2, 0, 'touching'],
  [1.9999, -1, 'overlapping, by 0.0001'],
])('with b at %f, the bars leave %i cells between them', async (x, cells, verdict) => {
  const { text } = await run('explain', scene('near.json', [square('a', 0), square('b', x)]), 'a', 'b');
  const lines = text.split('\n');
  const critical = lines.findIndex((line) => line.includes('← critical'));
  expect(lines[critical + 1].indexOf('▒') - lines[critical].lastIndexOf('█') - 1).toBe(cells);
  expect(lines[0]).toBe(`a and b are ${verdict}.`);
});

test('two boxes in general position in 3D show 15 axes', async () => {
  const cube = (id: string, more: object) => ({ id, type: 'box', width: 2, height: 2, depth: 2, ...more });
  const file = scene(
    'cubes.json',
    [cube('a', {}), cube('b', { position: [2, 0.3, 0], rotation: [0.1, 0.2, 0.3, 1] })],
    3,
  );
  const ledger = await json('explain', file, 'a', 'b', '--svg', join(folder, 'cubes.svg'));
  expect([ledger.dimension, ledger.rows.length]).toEqual([3, 15]);
  expect(ledger.depth).toBeCloseTo(ledger.critical.margin, 9);
});

test('an object may be named by its name or its number in the editor, but not ambiguously', async () => {
  expect(await json('explain', 'examples/level.tmx', 'Crate', '2')).toMatchObject({
    a: 'Collision/crate#1',
    b: 'Collision/boulder#2',
  });
  const twins = scene('twins.json', [square('a', 0, { data: { name: 'x' } }), square('b', 0, { data: { name: 'x' } })]);
  await expect(run('explain', twins, 'x', 'a')).rejects.toThrow('"x" names 2 colliders');
  await expect(run('explain', twins, 'a', 'a')).rejects.toThrow('Name two');
});
