import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';

// The aims are 16 kB and 35 kB. Until the bundles are that small, these ceilings keep them from growing.
test.each([
  [18_500, "export { polygon, circle, Collider, penetration } from 'oneshadow';"],
  [53_000, "export * from 'oneshadow/2d';"],
])('at most %d bytes, minified and gzipped, and nothing but the 2D core: %s', async (limit, source) => {
  const { code, moduleIds } = await bundle(source);
  expect(gzipSync(code).length).toBeLessThanOrEqual(limit);
  const strangers = moduleIds
    .map((id) => relative('.', id))
    .filter((path) => !/^dist.(2d|broad|common|core)\b/.test(path));
  expect(strangers).toEqual(['entry.js']);
});
