import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { box, Collider } from '../../src/2d/index.js';
import { writeScene } from '../../src/formats/index.js';
import { objCubes } from '../check/support.js';
import { threeMf } from '../formats/models/cad-support.js';
import { GltfFile } from '../formats/models/support.js';
import { fixtures } from '../formats/support.js';
import { times } from '../support/random.js';
import { json, run, scratchFolder, square } from './support.js';

const { folder, scene } = scratchFolder();
const fixed = { static: true };
const row = scene('row.json', [
  square('a', 0, fixed),
  square('b', 1.75, fixed),
  square('c', 2.75),
  square('d,1', 4.75),
  square('e', 7.25),
]);
const named = ({ pairs }) => pairs.map(({ a, b, relation }) => `${a} ${b} ${relation}`);

test('pairs come deepest first, static ones too, and then those that touch and those that are near', async () => {
  const result = await json('check', row, '--clearance', '0.6');
  expect(result).toMatchObject({ version: 1, dimension: 2, colliders: 5, defects: [] });
  expect(named(result)).toEqual(['b c overlapping', 'a b overlapping', 'c d,1 touching', 'd,1 e separate']);
  expect(result.pairs[0]).toMatchObject({ depth: 1, normal: { x: 1, y: 0 }, distance: 0 });
  expect(result.pairs[3]).toMatchObject({ depth: 0, normal: { x: 1, y: 0 }, point: { x: 6 }, distance: 0.5 });
  expect(named(await json('check', row, '--clearance', '0.5'))).toHaveLength(3);
});

test('overlaps within the tolerance count as touching, and by default those are the ones from rounding', async () => {
  expect((await json('check', row, '--tolerance', '0.25')).pairs.map(({ depth }) => depth)).toEqual([1, 0, 0]);
  const rounded = scene('rounded.json', [square('a', 0), square('b', 2 - 4e-16)]);
  expect(named(await json('check', rounded))).toEqual(['a b touching']);
  expect(named(await json('check', rounded, '--tolerance', '0'))).toEqual(['a b overlapping']);
});

test.each([
  [[], 0],
  [['--fail-on', 'overlap'], 1],
  [['--fail-on', 'defect'], 0],
  [['--fail-on', 'defect,overlap', '--allow', 'b,a'], 1],
  [['--fail-on', 'overlap', '--allow', 'b,a', '--allow', 'b,c'], 0],
  [['--fail-on', 'overlap', '--tolerance', '1'], 0],
  [['--fail-on', 'clearance', '--clearance', '0'], 1],
  [['--fail-on', 'clearance', '--clearance', '0.1', '--allow', 'b,a', '--allow', 'b,c'], 1],
  [['--fail-on', 'clearance', '--clearance', '0.1', '--allow', 'b,a', '--allow', 'b,c', '--allow', 'd,1,c'], 0],
])('with %j the status is %i', async (options, status) => {
  expect((await run('check', row, ...options)).status).toBe(status);
});

test('options that cannot mean anything are refused', async () => {
  await expect(run('check', row, '--allow', 'a,z')).rejects.toThrow('no collider has the id "z". Use one of "a", "b"');
  await expect(run('check', row, '--allow', 'a')).rejects.toThrow('Give two');
  await expect(run('check', row, '--fail-on', 'clearance')).rejects.toThrow('Add --clearance');
  await expect(run('check', row, row, '--layer', 'x')).rejects.toThrow('nothing in these files matches "x"');
  await expect(run('check', row, join(fixtures, 'scene-v1-3d.json'))).rejects.toThrow('it is 3D');
});

test('the text has a summary, the worst first, defects with their place, and the command that explains', async () => {
  const { text, status } = await run('check', 'examples/level.tmx', '--fail-on', 'defect');
  expect(status).toBe(1);
  expect(text).toMatch(
    /^examples\/level.tmx: 6 colliders and 2 markers in 2D\n {2}solid by convention: property "solid"/,
  );
  expect(text).toMatch(
    /1 overlap, 2 touching pairs, 1 defect\.[^]* 3 +Ground +Collision\/crate#1[^]*cross at \(88, 56.4\)/,
  );
  expect(text).toMatch(/oneshadow explain examples\/level.tmx Ground Collision\/crate#1\n\nFailed: 1 defect.\n$/);
});

test('long lists are cut short unless all is asked for', async () => {
  const heap = scene(
    'heap.json',
    times(8, (i) => square(`box${i}`, i / 8)),
  );
  expect((await run('check', heap)).text).toContain('and 8 more');
  expect((await run('check', heap, '--all')).text.match(/box\d +box\d +\(/g)).toHaveLength(28);
});

test('files are one scene: ids that clash get their file, and selectors leave a file with no layers alone', async () => {
  const hero = scene('hero.json', [square('Ground', 16.5, { position: [16.5, 40] })]);
  const result = await json('check', 'examples/level.tmx', hero, '--layer', 'ground');
  expect(result.pairs[0]).toMatchObject({ a: 'level.tmx:Ground', b: 'hero.json:Ground', depth: 0.5 });
});

test('pairs that their masks keep apart, and levels on different floors, do not meet', async () => {
  expect((await json('check', scene('masks.json', [square('a', 0, { mask: 2 }), square('b', 1)]))).pairs).toEqual([]);
  expect(named(await json('check', join(fixtures, 'ldtk/castle.ldtk')))).toEqual([
    'Hall/Collisions/value=1 Hall/Collisions/stone touching',
  ]);
});

test('explain measures two layers of tiles by their deepest pieces', async () => {
  const comb = (id: string, x: number) => ({
    id,
    type: 'compound',
    parts: times(20, (i) => square(undefined, x + 3 * i)),
  });
  const combs = scene('combs.json', [comb('a', 0), comb('b', 1.25)]);
  expect(await json('explain', combs, 'a', 'b')).toMatchObject({ depth: 0.75, piecewise: true });
});

test('a name from a file stays text in the terminal, in JSON and in the picture', async () => {
  const id = '<b>&\u001b[2J\u009b\n';
  const [file, svg] = [scene('odd.json', [square(id, 0), square('b', 1)]), join(folder, 'odd.svg')];
  for (const options of [['--svg', svg], ['--json']])
    expect((await run('check', file, ...options)).text).not.toMatch(/[^\P{Cc}\n]/u);
  expect((await json('check', file)).pairs[0].a).toBe(id);
  expect(parseXml(readFileSync(svg, 'utf8')).root.text).toContain('<b>&');
});

test.each(['tiled/cave.tmx', 'ldtk/castle.ldtk', 'scene-v1-2d.json', 'scene-v1-3d.json'])(
  'the picture of %s shows every collider',
  async (path) => {
    const svg = join(folder, 'picture.svg');
    const { colliders } = await json('check', join(fixtures, path), '--svg', svg);
    const converted = JSON.parse((await run('convert', join(fixtures, path), '-o', '-')).text);
    const picture = readFileSync(svg, 'utf8');
    expect(converted.colliders).toHaveLength(colliders);
    for (const { id } of converted.colliders) expect(picture).toContain(`<title>${id}</title>`);
    expect(picture).not.toMatch(/NaN|Infinity/);
  },
);

test('a 3D scene file is checked like a 2D one', async () => {
  const { dimension, pairs } = await json('check', join(fixtures, 'scene-v1-3d.json'));
  expect([dimension, pairs]).toMatchObject([
    3,
    [{ a: 'crate', b: 'ball', relation: 'overlapping', depth: 0.5, normal: { x: 1, y: 0, z: 0 } }],
  ]);
});

test("the steps that all of a model's ids share are said once, and an id may be given without them", async () => {
  const ids = ['car/front/wheel', 'car/front/axle', 'car/wheel'];
  const file = scene(
    'car.json',
    ids.map((id, i) => ({ id, type: 'sphere', radius: 1, position: [1.5 * i, 0, 0] })),
    3,
  );
  const { text, status } = await run(
    'check',
    file,
    '--fail-on',
    'overlap',
    '--allow',
    'front/wheel,axle',
    '--allow',
    'wheel,axle',
  );
  expect([status, text]).toEqual([0, expect.stringMatching(/starts with car\/\n[^]* 0.5 +front\/axle +wheel /)]);
});

test('a scene with nothing in it has nothing to report', async () => {
  expect((await run('check', scene('empty.json', []), '--svg', join(folder, 'empty.svg'))).text).toContain(
    'no colliders',
  );
});

const model = (name: string, places: object) => {
  writeFileSync(join(folder, name), objCubes(places));
  return join(folder, name);
};

test('a part whose name marks it as a collider hides no other part from check, though it does from convert', async () => {
  const file = model('marked.obj', { a: [[0, 0, 0], 2], b: [[1, 1, 1], 2], 'B2-col': [[9, 0, 0], 1] });
  expect(named(await json('check', file))).toEqual(['a b overlapping']);
  expect(JSON.parse((await run('convert', file, '-o', '-')).text).colliders).toHaveLength(1);
});

test('the report says which unit it assumed, and lengths may have units', async () => {
  const file = model('plain.obj', { a: [[0, 0, 0], 10], b: [[13, 0, 0], 10] });
  expect((await run('check', file)).text).toContain('it states no unit, so lengths are its own numbers');
  const { text } = await run('check', file, '--unit', 'mm', '--clearance', '0.4cm');
  expect(text).toMatch(/it is taken to be in mm\n.*1 gap under 4, no defects. Lengths are in mm\./);
  await expect(run('check', file, '--clearance', '4mm')).rejects.toThrow('--unit');
});

test('with a baseline, what is new comes first and alone fails, and the baseline is never written over', async () => {
  const [baseline, csv] = [join(folder, 'known.json'), join(folder, 'known.csv')];
  writeFileSync(baseline, (await run('check', row, '--json')).text);
  const flags = ['--baseline', baseline, '--fail-on', 'overlap'];
  expect((await run('check', row, ...flags)).status).toBe(0);
  const moved = scene('moved.json', [square('a', -1), square('b', 1.75), square('c', 2.75), square('e', 4.5)]);
  const { text, status } = await run('check', moved, ...flags, '--csv', csv);
  expect([status, text]).toEqual([
    1,
    expect.stringMatching(/2 overlaps \(1 known\).*1 resolved[^]*c +e .*new\n.*b +c .*known[^]*overlap 0.25 +a +b/),
  ]);
  expect(readFileSync(csv, 'utf8')).toMatch(
    /overlapping,known,b,c,1,.*\r\noverlapping,new,c,e,.*\r\noverlapping,resolved,a,b,/,
  );
  await expect(run('check', row, ...flags, '--csv', baseline)).rejects.toThrow('one of the files being read');
  await expect(run('check', row, '--baseline', row)).rejects.toThrow('row.json: it is not a clash report');
});

test('a name in the CSV never becomes a formula or another cell', async () => {
  const csv = join(folder, 'names.csv');
  const ids = ['=1+1', '-2', '@a', 'x;+y', 'say "a,b"', '\t=é'];
  await run(
    'check',
    scene(
      'names.json',
      ids.map((id, i) => square(id, 1.5 * i)),
    ),
    '--csv',
    csv,
  );
  const rows = readFileSync(csv, 'utf8').trimEnd().split('\r\n').slice(1);
  expect(rows.map((line) => /^overlapping,,(.*),0.5,0,/.exec(line)[1])).toEqual([
    "'=1+1,'-2",
    "'-2,'@a",
    `'@a,"x;'+y"`,
    `"x;'+y","say ""a,b"""`,
    `"say ""a,b""",\\u0009=é`,
  ]);
});

test('repeated clashes are counted by kind of part', async () => {
  const bolts = [0, 1, 2].map((i) => ({
    id: `bolt.00${i}`,
    type: 'shared',
    shape: 0,
    position: [3 * i - 3, 1.7 + i / 10, 0],
  }));
  const file = join(folder, 'bolts.json');
  const shapes = [{ type: 'box', width: 1, height: 3, depth: 1 }];
  const colliders = [{ id: 'plate-1', type: 'box', width: 9, height: 1, depth: 9 }, ...bolts];
  writeFileSync(file, JSON.stringify({ format: 'oneshadow-scene', version: 1, dimension: 3, shapes, colliders }));
  expect((await run('check', file)).text).toMatch(/3 overlaps to look into[^]*3 +0.3 +0.1 +plate +bolt\n/);
  expect((await run('check', file, '--between', 'plate*,bolt.000')).text).not.toContain('to look into');
});

test('a scene file may hold any data, and every report copes', async () => {
  const odd = [null, 7, { name: 5, layer: {}, properties: null }].map(
    (data, i) => new Collider(box(2, 2), { id: `c${i}`, position: [i, 0], data }),
  );
  const flags = ['svg', 'csv', 'html'].flatMap((format) => [`--${format}`, join(folder, `odd.${format}`)]);
  const file = join(folder, 'data.json');
  writeFileSync(file, writeScene({ colliders: odd }));
  expect((await run('check', file, '--allow', 'c*,c1', ...flags)).text).toContain('2 overlaps (2 allowed)');
});

test('the report says when a model is one part, and when files may differ on which way is up', async () => {
  const [print, game] = [join(folder, 'print.3mf'), join(folder, 'game.glb')];
  writeFileSync(print, threeMf());
  writeFileSync(game, new GltfFile().glb());
  const [alone, both] = [(await run('check', game)).text, (await run('check', print, game)).text];
  expect([/no pair to check/.test(alone), /y up/.test(alone)]).toEqual([true, false]);
  expect([/no pair to check/.test(both), /y up/.test(both)]).toEqual([false, true]);
});
