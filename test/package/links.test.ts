import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
const pages = readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`.replaceAll('\\', '/'));

test('every relative link in the packed docs leads to a packed file', () => {
  const targets = ['README.md', ...pages.filter((page) => page.endsWith('.md'))].flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g), ([, link]) =>
      posix.join(posix.dirname(page), link),
    ),
  );
  const packed = [...files, 'README.md', 'LICENSE', 'package.json'];
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((path) => !existsSync(path) || !packed.includes(path.split('/')[0]))).toEqual([]);
});
