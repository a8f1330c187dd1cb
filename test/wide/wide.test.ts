import ts from 'typescript';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { compile } from '../../scripts/kernels/compile.js';
import { Heap } from '../../src/wide/heap.js';
import { seeded, times } from '../support/random.js';

let kernel;

beforeAll(async () => {
  const { module } = await compile({ entry: 'test/wide/kernel/index.ts' });
  const exports = {};
  new Function('exports', ts.transpile(module, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }))(
    exports,
  );
  ({ kernel } = exports);
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function start() {
  const reported = [];
  return { heap: new Heap(kernel, { report: (value) => reported.push(value) }), reported };
}

const isWebAssembly = (heap) => String(heap.kernel.pullPairs).includes('[native code]');

test.each(['WebAssembly', 'JavaScript'])(
  'the %s build gives the bits of plain arithmetic, as its memory grows',
  (build) => {
    if (build === 'JavaScript') vi.stubGlobal('WebAssembly', undefined);
    const random = seeded(1);
    const points = times(8000, () => [random.range(-2, 2), random.range(-2, 2)]);
    const { heap, reported } = start();
    const [first] = points.map(([x, y]) => heap.kernel.addParticle(x, y));
    heap.kernel.pullPairs(1.5);
    const expected = points.flatMap(([x, y], i) => {
      if (i % 2) return [x, y];
      const [toX, toY] = [points[i + 1][0] - x, points[i + 1][1] - y];
      const amount = 0.5 * Math.max(1 - 1.5 / Math.sqrt(toX * toX + toY * toY), 0);
      return [x + amount * toX, y + amount * toY];
    });
    expect(isWebAssembly(heap)).toBe(build === 'WebAssembly');
    expect(reported).toEqual(expected);
    expect(new kernel.views.Particle(heap, first).isSeen).toBe(true);
  },
);

test('memory that cannot grow is a clear error, after which the kernel works on', () => {
  const { heap, reported } = start();
  vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
    throw new RangeError('no pages');
  });
  const fill = () => times(8000, (i) => heap.kernel.addParticle(i, 0));
  expect(fill).toThrow(expect.objectContaining({ code: 'limit-exceeded', message: expect.stringMatching(/no room/) }));
  vi.restoreAllMocks();
  heap.kernel.addParticle(-1, -2);
  heap.kernel.pullPairs(1e9);
  expect(reported.slice(-2)).toEqual([-1, -2]);
});

test('of many heaps, only the first and the large ones take a WebAssembly memory', () => {
  const heaps = times(300, start);
  const { heap, reported } = heaps[299];
  expect(heaps.filter((one) => isWebAssembly(one.heap)).length).toBeLessThanOrEqual(128);
  times(20_000, (i) => heap.kernel.addParticle(i, 0));
  heap.upgrade();
  heap.kernel.pullPairs(9);
  expect([isWebAssembly(heap), reported.at(-2)]).toEqual([true, 19_999]);
});
