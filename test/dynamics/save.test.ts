import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONTENTS, joinSections, SNAPSHOT, splitSections } from '../../src/dynamics/save/sections.js';
import { checksum } from '../../src/dynamics/snapshot/container.js';
import { seeded, times } from '../support/random.js';
import { codeOf, DIMENSIONS, playground, stateOf } from './playground.js';
import { everyShape } from './shapes.js';
import { play, yard } from './yard.js';

/** The same save with other contents, and a good checksum. */
function forge(
  bytes: Uint8Array,
  change: (contents: { shapes: object[]; colliders: Record<string, unknown>[] }) => unknown,
) {
  const sections = splitSections(bytes);
  const contents = JSON.parse(new TextDecoder().decode(sections[CONTENTS]));
  change(contents);
  return joinSections(sections.with(CONTENTS, new TextEncoder().encode(JSON.stringify(contents))));
}

describe.each(DIMENSIONS)('a save in %iD', (dimension) => {
  const { Simulation } = playground(dimension).physics;

  test.each([1, 2])('goes on with the same bits, and saves the same bytes again (seed %i)', (seed) => {
    const { simulation } = yard(dimension, seed);
    for (let frame = 0; frame < 240; frame += 35) {
      const bytes = simulation.save();
      const copy = Simulation.load(bytes);
      expect(Buffer.compare(copy.save(), bytes)).toBe(0);
      expect(play(copy, frame, frame + 35)).toEqual(play(simulation, frame, frame + 35));
      expect(copy.get('knob')?.collider.data).toEqual({ tags: ['a'], worth: 1.5 });
    }
  });

  test('holds every kind of shape, and shares those that were shared', () => {
    const { simulation, run } = everyShape(dimension);
    run(0.7);
    const copy = Simulation.load(simulation.save().buffer as ArrayBuffer);
    run(1.5, () => copy.step(1 / 60));
    expect(stateOf(copy)).toBe(stateOf(simulation));
    expect(copy.get('plain').collider.shape).toBe(copy.get('scaled').collider.shape);
  });

  test('of version 1 still opens', () => {
    const copy = Simulation.load(readFileSync(new URL(`fixtures/save-v1-${dimension}d.bin`, import.meta.url)));
    const summary = JSON.parse(readFileSync(new URL(`fixtures/save-v1-${dimension}d.json`, import.meta.url), 'utf8'));
    expect(summary).toEqual({
      colliders: copy.bodies
        .flatMap((body) => body.colliders)
        .map(({ id = null, data = null, shape, position }) => ({ id, data, type: shape.type, position })),
      velocities: copy.bodies.map(({ velocity }) => velocity),
      joints: copy.joints.map((joint) => [joint.constructor.name, joint.anchorB]),
      characters: copy.characters.map(({ body, stepHeight }) => [body.mass, stepHeight]),
    });
    copy.step(1 / 60);
  });

  test('keeps settings, sleep, what a character ignores, and a filter that is given again', () => {
    const { simulation, add, block, floor, hero, run } = playground(dimension, {
      unitsPerMeter: 2,
      substeps: 5,
      timeStep: 0.01,
    });
    const filter = (simulation.filter = () => true);
    floor();
    hero(0, 0, { ignore: new Set([add(block(1, 1), 1, 0.5, {}, { id: 0 }).collider]), strength: 7 });
    run(1);
    const copy = Simulation.load(simulation.save(), { filter });
    expect(copy).toMatchObject({ unitsPerMeter: 2, substeps: 5, timeStep: 0.01, filter });
    expect([copy.get(0)?.awake, copy.characters[0].strength]).toEqual([false, 7]);
    expect(copy.characters[0].move([3, 0, 0].slice(0, dimension) as never).onWall).toBe(false);
    expect(Simulation.load(new Simulation().save()).bodies).toEqual([]);
  });

  test('refuses by name what bytes cannot hold', () => {
    const { lib, simulation, add, block, hero } = playground(dimension);
    const blob = add(
      lib.convex((way) => way),
      0,
      0,
      {},
      { id: 'blob' },
    );
    expect(() => simulation.save()).toThrow('collider "blob" is made from a support function');
    blob.collider.shape = block(1, 1);
    const loop: Record<string, unknown> = {};
    for (const data of [new Map(), { hp: NaN }, [() => 1], { at: new Date() }, Object.assign(loop, { loop })]) {
      blob.collider.data = data;
      expect(() => simulation.save()).toThrow('collider "blob" has data that is not JSON');
    }
    expect(Simulation.load(simulation.save({ data: ({ id }) => `${id}!` })).get('blob')?.collider.data).toBe('blob!');
    hero(5, 0, { filter: () => true });
    expect(() => simulation.save({ data: () => null })).toThrow('body 1 is a character with a filter');
  });

  test('that is cut, altered, newer or no save at all is refused', () => {
    const { simulation } = yard(dimension, 1);
    const bytes = simulation.save();
    const random = seeded(1);
    for (let trial = 0; trial < 40; trial++) {
      const at = random.int(8, bytes.length - 1);
      expect(codeOf(() => Simulation.load(bytes.slice(0, at)))).toBe('damaged-data');
      expect(codeOf(() => Simulation.load(bytes.with(at, bytes[at] ^ (1 << (trial % 8)))))).toBe('damaged-data');
    }
    expect(codeOf(() => Simulation.load(bytes.with(4, 2)))).toBe('unsupported-version');
    expect(codeOf(() => Simulation.load(new Uint8Array(0)))).toBe('damaged-data');
    expect(codeOf(() => Simulation.load('save' as never))).toBe('invalid-argument');
    expect(() => Simulation.load(simulation.snapshot())).toThrow('no save');
    expect(() => simulation.restore(bytes)).toThrow('no snapshot');
  });

  test('that lies is refused before much is built', () => {
    const bytes = yard(dimension, 1).simulation.save();
    const codeAfter = (change: Parameters<typeof forge>[1]) => codeOf(() => Simulation.load(forge(bytes, change)));
    const nest = (shape: number) => ({ type: 'compound', parts: times(10, () => ({ shape })) });
    const grid = { columns: 8000, rows: 8001, cellSize: 1, runs: 0 };
    expect(codeAfter(({ shapes }) => times(12, () => shapes.push(nest(shapes.length - 1))))).toBe('limit-exceeded');
    expect(codeAfter(({ shapes }) => shapes.push(nest(shapes.length)))).toBe('damaged-data');
    expect(codeAfter(({ shapes }) => shapes.push({ type: 'hull', points: { length: 1e9 } }))).toBe('limit-exceeded');
    expect(codeAfter(({ colliders }) => (colliders[0].grid = grid))).toBe('damaged-data');
    expect(codeAfter(({ colliders }) => (colliders[0].shape = 'length'))).toBe('damaged-data');
    expect(codeAfter(({ colliders }) => (colliders[0].body = 1e9))).toBe('damaged-data');
    expect(codeAfter(({ colliders }) => (colliders[1].id = 'other'))).toBe('damaged-data');
    expect(codeAfter(({ colliders }) => colliders.pop())).toBe('damaged-data');
  });

  test('whose snapshot lies is refused, or else loads and steps', () => {
    const { simulation } = yard(dimension, 1);
    play(simulation, 0, 61);
    const sections = splitSections(simulation.save());
    const random = seeded(2);
    const codes = times(40, () => {
      const snapshot = sections[SNAPSHOT].slice();
      const words = new Int32Array(snapshot.buffer);
      const at = random.int(4, words.length - 1);
      words[at] = random.pick([0, -1, 0x7fffffff, 0x7ff00000, words[at] ^ (1 << random.int(0, 31))]);
      words[2] = checksum(words, 3);
      return codeOf(() => play(Simulation.load(joinSections(sections.with(SNAPSHOT, snapshot))), 0, 2));
    });
    expect(codes.filter((code) => code !== undefined && code !== 'damaged-data' && code !== 'not-finite')).toEqual([]);
  });
});
