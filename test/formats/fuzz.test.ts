import { expect, test } from 'vitest';
import { OneshadowError, writeScene } from '../../src/formats/index.js';
import { type Random, seeded } from '../support/random.js';
import { fixtureFiles, read } from './support.js';

/** Set ONESHADOW_FUZZ to a larger number for a longer run. */
const ROUNDS = Number(process.env.ONESHADOW_FUZZ ?? 150);
const NUMBERS = '0 -0 -1 0.5 1e-320 1e-200 1e9 999999999999999 -1e15 1e16 1e999 4294967295 2147483648 NaN'.split(' ');
const VALUES = [null, true, '', 'x', 0, -1, 1e15, [], [[]], [null], {}, { x: {} }, '__proto__', '../a', 'constructor'];
const files = fixtureFiles();

/** Each entry point, with the files that it mentions. */
const TARGETS = [
  ['tiled/cave.tmx', 'tiled/sets/props.tsx'],
  ['tiled/cave.tmj', 'tiled/barrel.tj'],
  ['ldtk/castle.ldtk', 'ldtk/castle/Cellar.ldtkl'],
  ['bodies.json'],
  ['scene-v1-2d.json'],
  ['scene-v1-3d.json'],
];

function replaceOne(text: string, pattern: RegExp, random: Random, make: (all: string[]) => string) {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { index, 0: found } = random.pick(matches);
  return text.slice(0, index) + make(matches.map(([match]) => match)) + text.slice(index + found.length);
}

/** Replaces one value of a JSON file by one of another kind, or one of an XML file's elements by another of them. */
function mutateStructure(text: string, random: Random) {
  let root;
  try {
    root = JSON.parse(text);
  } catch {
    return replaceOne(text, /<\w[^>]*\/>/g, random, (all) => random.pick(['', ...all]));
  }
  const slots = [];
  const visit = (owner) =>
    Object.keys(owner).forEach(
      (key) => slots.push([owner, key]) && Object(owner[key]) === owner[key] && visit(owner[key]),
    );
  visit([root]);
  const [[owner, key], [donor, from]] = [random.pick(slots), random.pick(slots)];
  owner[key] = random.pick([undefined, random.pick(VALUES), random.pick(VALUES), structuredClone(donor[from])]);
  return JSON.stringify(root);
}

function mutate(text: string, random: Random) {
  const at = random.int(0, text.length);
  const number = () => replaceOne(text, /-?\d+(\.\d+)?/g, random, () => random.pick(NUMBERS));
  return random.pick([
    number,
    number,
    number,
    () => mutateStructure(text, random),
    () => mutateStructure(text, random),
    () => mutateStructure(text, random),
    () => replaceOne(text, /"[^"]*"/g, random, (all) => random.pick(all)),
    () => text.slice(0, at) + String.fromCharCode(random.int(0, 127)) + text.slice(at + random.int(0, 3)),
    () => (random.chance(0.3) ? text.slice(0, at) : text.replace('orthogonal', 'isometric')),
  ])();
}

test.each(TARGETS)(
  'whatever is done to %s, it ends as a finite scene or a refusal that names a file',
  async (...paths) => {
    const outcomes = { read: 0, refused: 0 };
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = seeded(seed);
      const mutated = { ...files };
      for (let i = random.int(1, 3); i > 0; i--) {
        const path = random.chance(0.6) ? paths[0] : random.pick(paths);
        mutated[path] = mutate(mutated[path], random);
      }
      const scene = await read(mutated, {}, paths[0]).catch((error) => error);
      if (scene instanceof Error) {
        if (!(scene instanceof OneshadowError)) throw new Error(`seed ${seed}`, { cause: scene });
        expect(scene.message, `seed ${seed}`).toMatch(/^[\w/.-]+\.\w+: .*\.$/s);
        outcomes.refused++;
        continue;
      }
      const points = [
        ...scene.colliders.flatMap(({ bounds, shape }) => [bounds.min, bounds.max, shape.centroid]),
        ...scene.markers.map(({ position }) => position),
        ...scene.defects.map(({ point }) => point ?? {}),
      ];
      expect(points.flatMap(Object.values).every(Number.isFinite), `seed ${seed}`).toBe(true);
      // A property of 1e999 is read as Infinity, which writeScene refuses.
      const again = await read({ 'again.json': writeScene({ colliders: scene.colliders }) });
      expect(again.colliders.length, `seed ${seed}`).toBe(scene.colliders.length);
      outcomes.read++;
    }
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(ROUNDS / 30);
  },
);
