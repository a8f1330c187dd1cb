import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';

// The aim for all of 2D is 35 kB. Until it is that small, this ceiling keeps it from growing.
test.each([
  [16_000, "export { polygon, circle, Collider, penetration } from 'oneshadow';"],
  [51_500, "export * from 'oneshadow/2d';"],
])('at most %d bytes, minified and gzipped, and nothing but the 2D core: %s', async (limit, source) => {
  const { code, moduleIds } = await bundle(source);
  expect(gzipSync(code).length).toBeLessThanOrEqual(limit);
  const strangers = moduleIds
    .map((id) => relative('.', id))
    .filter((path) => !/^dist.(2d|broad|common|core)\b/.test(path));
  expect(strangers).toEqual(['entry.js']);
});
