import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { build, createLogger } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { readScene, writeScene } from '../../src/formats/index.js';
import { PEERS } from '../../src/formats/models/cad/peers.js';
import { describeInBrowser, serveFolder } from '../support/browser.js';
import { building, stepSample, threeMf } from './models/cad-support.js';
import { fixtures, xmlMap } from './support.js';

const source = (name: string) => fileURLToPath(new URL(`../../src/${name}/index.ts`, import.meta.url));

describeInBrowser('formats and draw', (tabs) => {
  test('bundled for a browser, they fetch a level, read it as Node does, and paint it on a canvas', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const warnings = [];
    const customLogger = { ...createLogger('silent'), warn: (text: string) => warnings.push(text) };
    const lib = { entry: { formats: source('formats'), draw: source('draw') }, formats: ['es' as const] };
    await build({
      configFile: false,
      customLogger,
      logLevel: 'warn',
      build: { lib, outDir: folder, emptyOutDir: true, minify: false },
    });
    expect(warnings).toEqual([]);
    cpSync(fixtures, join(folder, 'levels'), { recursive: true });
    const script = `import * as formats from './formats.js'; import * as draw from './draw.js'; window.library = { ...formats, ...draw };`;
    const canvas = '<canvas width="256" height="256" style="width: 128px"></canvas>';
    writeFileSync(
      join(folder, 'index.html'),
      `<link rel="icon" href="data:,">${canvas}<script type="module">${script}</script>`,
    );
    for (const [name, { files }] of Object.entries(PEERS)) {
      for (const file of files) cpSync(join('node_modules', name, file), join(folder, name, file));
    }
    const models = { 'a.step': stepSample('rounded-cube/rounded-cube.step'), 'a.ifc': building(), 'a.3mf': threeMf() };
    for (const [name, content] of Object.entries(models)) writeFileSync(join(folder, name), content);
    const server = await serveFolder(folder);
    onTestFinished(server.close);
    const page = await tabs.open(server.url);

    for (const path of ['tiled/cave.tmx', 'tiled/cave.tmj', 'ldtk/castle.ldtk', 'scene-v1-3d.json']) {
      const text = await page.evaluate(
        async (at) => window['library'].writeScene(await window['library'].readScene(at)),
        `levels/${path}`,
      );
      expect(text).toBe(writeScene(await readScene(join(fixtures, path))));
    }

    for (const name of Object.keys(models)) {
      const text = await page.evaluate(
        async (at) => window['library'].writeScene(await window['library'].readScene(at)),
        name,
      );
      expect(text).toBe(writeScene(await readScene(join(folder, name))));
    }

    const packed = deflateSync(Buffer.alloc(1e7));
    for (const [bytes, problem] of [
      [packed, 'inflates past'],
      [packed.subarray(0, 4), 'cut short'],
    ] as const) {
      const data = `<data encoding="base64" compression="zlib">${bytes.toString('base64')}</data>`;
      const refuse = (text: string) => window['library'].readScene('map.tmx', { read: () => text }).catch(String);
      expect(await page.evaluate(refuse, xmlMap(`<layer name="Walls">${data}</layer>`)['map.tmx'])).toContain(problem);
    }

    const painted = await page.evaluate(async () => {
      const { Drawing, readScene: read } = window['library'];
      const context = document.querySelector('canvas').getContext('2d');
      const [walls] = (await read('levels/tiled/cave.tmx')).colliders;
      context.scale(4, 4);
      new Drawing().collider(walls, { fill: 'blue', opacity: 1, stroke: 'red', width: 4 }).paint(context);
      const colorAt = (x: number, y: number) => String(context.getImageData(x, y, 1, 1).data);
      // The wall ends at x = 64 on the canvas, and its line of 4 of the page's pixels is 8 of the canvas's.
      return [
        colorAt(32, 32),
        colorAt(67, 32),
        colorAt(69, 32),
        colorAt(32, 128),
        context.getTransform().a,
        context.lineWidth,
      ];
    });
    expect(painted).toEqual(['0,0,255,255', '255,0,0,255', '0,0,0,0', '0,0,255,255', 4, 1]);
  });
});
