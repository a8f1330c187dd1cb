import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';

const PAIR_QUERIES = "export { polygon, circle, Collider, penetration } from 'oneshadow';";

test('pair queries take at most 22 kB, minified and gzipped', async () => {
  const { code } = await bundle(PAIR_QUERIES);
  expect(gzipSync(code).length).toBeLessThanOrEqual(22_000);
});

test('the solver comes with ObjectBodies, and not with ObjectColliders', async () => {
  const hasSolver = async (name: string) => {
    const { moduleIds } = await bundle(`export { ${name} } from 'oneshadow/three';`);
    return moduleIds.some((id) => /^dist.(dynamics|physics)/.test(relative('.', id)));
  };
  expect([await hasSolver('ObjectColliders'), await hasSolver('ObjectBodies')]).toEqual([false, true]);
});

test.each([PAIR_QUERIES, "export * from 'oneshadow/2d';"])(
  'no reader, 3D or Node code comes with %s',
  async (source) => {
    const { moduleIds } = await bundle(source);
    const strangers = moduleIds
      .map((id) => relative('.', id))
      .filter((path) => !/^dist.(2d|mover|world|broad|wide|core)\b/.test(path));
    expect(strangers).toEqual(['entry.js']);
  },
);
