import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';

const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name)),
]
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));
const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const anchorsOf = (path: string) =>
  Array.from(readFileSync(path, 'utf8').matchAll(/^#+ (.*)$/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(pages)('$path', ({ path, text }) => {
  // A sample that needs a web page is fenced as `js browser`.
  const samples = Array.from(text.matchAll(/^```(?:js|ts)\n(.*?)^```/gms), ([, code], i) => ({ code, number: i + 1 }));

  test.for(samples)('sample $number runs, and prints what it says', async ({ code }) => {
    const { outputText } = ts.transpileModule(code, { compilerOptions: { target: ts.ScriptTarget.ES2022 } });
    const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', outputText], {
      env: { ...process.env, FORCE_COLOR: '0' },
    });
    expect(stderr).toBe('');
    let rest = ` ${squeezed(stdout)} `;
    for (const [, printed] of code.matchAll(/\/\/ → (.*)$/gm)) {
      const wanted = ` ${squeezed(printed)} `;
      expect(rest).toContain(wanted);
      rest = rest.slice(rest.indexOf(wanted) + wanted.length - 1);
    }
  });

  test('its links lead somewhere', () => {
    const links = Array.from(text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g));
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test.each(['2d', '3d', 'physics2d', 'physics3d', 'formats', 'check', 'draw', 'adapters/three'])(
  'the manual names every export of %s',
  async (entry) => {
    const words = new Set(pages.flatMap(({ text }) => text.match(/\w+/g)));
    expect(Object.keys(await import(resolve(`dist/${entry}/index.js`))).filter((name) => !words.has(name))).toEqual([]);
  },
);
