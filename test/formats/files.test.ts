import { cpSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { readScene, writeScene } from '../../src/formats/index.js';
import { resolvePath } from '../../src/formats/paths.js';
import { times } from '../support/random.js';
import { fixtureFiles, fixtures, map, objects, read, refusal, tiles, xmlMap } from './support.js';

const files = fixtureFiles();
const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
afterAll(() => rmSync(folder, { recursive: true }));

const changed = (change: (text: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const clean = async (path: string) => writeScene(await readScene(join(fixtures, path)));

test.each(['tiled/cave.tmx', 'tiled/cave.tmj', 'ldtk/castle.ldtk', 'bodies.json', 'scene-v1-2d.json'])(
  '%s reads the same with a byte-order mark, CRLF, backslashes in paths and any extension',
  async (path) => {
    const saved = changed((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    const slash = path.endsWith('tmx') ? '\\' : '\\\\';
    for (const name of [path.replace(/\.\w+$/, (extension) => extension.toUpperCase()), `${path}.txt`]) {
      const own = saved[path].replace(/(sets|castle)\//, `.${slash}$1${slash}`);
      expect(writeScene(await read({ [name]: own, ...saved }))).toBe(await clean(path));
    }
  },
);

test('a folder with accents, spaces and marks in its name is read by path and by URL', async () => {
  const odd = join(folder, 'niveau été #1 100%');
  cpSync(join(fixtures, 'tiled'), odd, { recursive: true });
  for (const path of [join(odd, 'cave.tmx'), pathToFileURL(join(odd, 'cave.tmx'))]) {
    expect(writeScene(await readScene(path))).toBe(await clean('tiled/cave.tmx'));
  }
});

test('a map on a server brings its tilesets from beside it, and says what the server refused', async () => {
  const server = createServer(({ url }, response) => {
    const file = files[decodeURIComponent(url.replace(/^\/|\?.*/g, ''))];
    response.writeHead(file ? 200 : 404).end(file);
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  try {
    const origin = `http://127.0.0.1:${server.address()['port']}`;
    expect(writeScene(await readScene(`${origin}/tiled/cave.tmx?v=a/b`))).toBe(await clean('tiled/cave.tmx'));
    expect(await refusal(readScene(`${origin}/gone.tmx`))).toContain('gone.tmx: the server answered 404');
    writeFileSync(
      join(folder, 'remote.tmx'),
      xmlMap(`<tileset firstgid="9" source="${origin}/tiled/sets/props.tsx"/>`)['map.tmx'],
    );
    expect(await refusal(readScene(join(folder, 'remote.tmx')))).toContain('props.tsx is an address');
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test.each([
  ['maps/a.tmx', '../sets/b.tsx', 'sets/b.tsx'],
  ['a.tmx', '../../b.tsx', '../../b.tsx'],
  ['/a.tmx', './x/../b.tsx', '/b.tsx'],
  ['C:\\game\\a.tmx', 'sets\\b.tsx', 'C:/game/sets/b.tsx'],
  ['maps/a.tmx', 'D:/b.tsx', 'D:/b.tsx'],
  ['file:///maps/a.tmx', 'set #1.tsx', 'file:///maps/set%20%231.tsx'],
])('from %s, %s is %s', (base, mentioned, path) => expect(resolvePath(base, mentioned)).toBe(path));

test.each([
  ['', 'the file is empty'],
  ['\ufeff \r\n', 'the file is empty'],
  ['{\n "a": [1, 2', 'line 2, column 12: the JSON stops'],
  ['{\n "a": "b', 'the JSON stops'],
  ['{\n "a": [1,\n  NaN]}', 'line 3, column 3: "NaN" is not valid JSON'],
  ['{"a": 1,}', 'line 1, column 9: "}"'],
  ['{"a": "sets\\props"}', 'line 1, column 7'],
  ['{} {}', 'line 1, column 4'],
  ['<map>\n <layer name="a', /line 2, column \d+: it is not valid XML .*cut short/],
  ['<!doctype html><html></html>', 'it is a web page'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'it is not UTF-8 text'],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0', 'git lfs pull'],
  ['[1, 2]', 'in no format'],
  ['<tileset/>', 'a Tiled tileset, not a map'],
])('a file of %j is refused, saying why and where', async (text, problem) => {
  expect(await refusal(read({ 'a.json': text }))).toMatch(problem);
});

test('a missing file, a folder, a file past 256 MB and a reader that gives nothing are refused', async () => {
  expect(await refusal(readScene(join(folder, 'gone.tmx')))).toMatch(
    /^unreadable-file: .*gone.tmx: there is no such file/,
  );
  expect(await refusal(readScene(folder))).toContain('it is a folder');
  writeFileSync(join(folder, 'huge.tmx'), '');
  truncateSync(join(folder, 'huge.tmx'), 256 * 1024 * 1024 + 1);
  expect(await refusal(readScene(join(folder, 'huge.tmx')))).toMatch(/^limit-exceeded: .*256 MB/);
  expect(await refusal(readScene('a.tmx', { read: () => undefined }))).toContain('a.tmx: read() gave undefined');
  expect(await refusal(readScene(undefined))).toContain('path is undefined');
});

test('a file of another dimension than the one asked for is refused', async () => {
  expect((await read(files, { dimension: 2 }, 'bodies.json')).dimension).toBe(2);
  expect(await refusal(read(files, { dimension: 3 }, 'bodies.json'))).toContain('bodies.json: it is 2D');
});

test('groups nest 64 deep and no deeper', async () => {
  const nested = (depth: number) =>
    depth === 0 ? tiles([[1]]) : { type: 'group', name: 'g', offsetx: 1, layers: [nested(depth - 1)] };
  expect((await read(map([nested(64)]))).colliders[0].position.x).toBe(64);
  for (const deep of [
    map([nested(65)]),
    xmlMap('<group>'.repeat(1e5) + '</group>'.repeat(1e5)),
    { 'a.json': '['.repeat(1e6) },
  ]) {
    expect(await refusal(read(deep))).toMatch(/^limit-exceeded: .*64 deep/);
  }
});

test('cells, points and parts past their limits are refused before they are made', async () => {
  const declared = { width: 6000, height: 6000, encoding: 'base64', compression: 'zlib', data: 'AAAA' };
  expect(await refusal(read(map([tiles([[1]], declared), tiles([[1]], declared)])))).toMatch(
    /^limit-exceeded: .*64 million cells/,
  );
  const long = xmlMap(
    `<objectgroup name="Collision"><object id="1"><polygon points="${'1,1 '.repeat(100_001)}"/></object></objectgroup>`,
  );
  expect(await refusal(read(long))).toMatch(/^limit-exceeded: .*object 1: .*100001 points/);
  const outline = `<object><polyline points="${'1,1 '.repeat(100_000)}"/></object>`;
  expect(await refusal(read(xmlMap(`<objectgroup name="Collision">${outline.repeat(41)}</objectgroup>`)))).toMatch(
    /^limit-exceeded: map.tmx: .*4 million corners/,
  );
  const zigzag = { id: 0, objectgroup: objects([{ polyline: times(2000, (x) => ({ x, y: x & 1 })) }]) };
  const tilesets = [{ firstgid: 1, image: 'a.png', tilewidth: 16, tileheight: 16, tiles: [zigzag] }];
  expect(await refusal(read(map([tiles([times(3000, () => 1)])], { tilesets })))).toMatch(
    /^limit-exceeded: .*8 million corners/,
  );
});

test('a small file of very many empty things is refused before it is parsed', async () => {
  expect(await refusal(read(xmlMap('<a/>'.repeat(4_000_001))))).toMatch(/^limit-exceeded: map.tmx: .*4 million XML/);
  expect(await refusal(read({ 'a.json': `[${'[]'.repeat(20e6)}]` }))).toMatch(/^limit-exceeded: a.json: .*20 million/);
});

test('a level that is not JSON from its first character is refused at that place', async () => {
  expect(await refusal(read({ 'a.tmj': '// saved by hand\n{}' }))).toContain('line 1, column 1');
});
