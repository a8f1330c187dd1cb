// Makes the bodies, characters and joints of a save, ready to be added and then given its snapshot.
import { OneshadowError } from '../../core/errors.js';
import type { AnyCollider, Types } from '../binding.js';
import type { BaseBody } from '../body.js';
import { DYNAMIC, KINEMATIC } from '../constants.js';
import type { BaseJoint } from '../joints/joint.js';
import { applyDefinitions, checkRanges, checkSameScene, decode, definitionsOf } from '../snapshot/definitions.js';
import { type AnyGrid, type Catalogue, checkCost, type Contents, type GridEntry, type ShapeEntry } from './contents.js';
import { CONTENTS, damagedSave } from './sections.js';

export interface Loaded {
  /** The bodies, those of characters too, and then the joints. */
  items: object[];
  colliders: AnyCollider[];
}

/** Bytes with a good checksum may still declare anything. Whatever that makes `work` throw is their fault. */
export function distrust<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const isOwn =
      cause instanceof OneshadowError && cause.message.startsWith('load:') && cause.code !== 'invalid-state';
    if (isOwn) throw cause;
    const problem = `load: the save describes no simulation that could have been saved`;
    throw new OneshadowError('damaged-data', `${problem}. Pass the bytes of save(), unchanged.`, { cause });
  }
}

function shapeOf(catalogue: Catalogue, entry: ShapeEntry, shapes: unknown[], sections: Uint8Array[]): unknown {
  const { mesh, heights, isSingle, parts } = entry;
  if (mesh !== undefined) return catalogue.loadMesh?.(sections[mesh]);
  return catalogue.createShape({
    ...entry,
    parts: parts?.map((part) => ({ ...part, shape: shapes[part.shape] })),
    heights: heights && new (isSingle ? Float32Array : Float64Array)(new Uint8Array(sections[heights]).buffer),
  } as never);
}

function gridOf(
  catalogue: Catalogue,
  entry: GridEntry,
  options: object,
  shapes: unknown[],
  sections: Uint8Array[],
): unknown {
  const { columns, rows, cellSize } = entry;
  const runs = new Uint32Array(new Uint8Array(sections[entry.runs]).buffer);
  if (runs.reduce((sum, count, i) => (i % 2 === 0 ? sum + count : sum), 0) !== columns * rows) throw damagedSave();
  const grid = catalogue.createGrid?.({ ...options, columns, rows, cellSize } as never) as AnyGrid;
  for (let i = 0, start = 0; i < runs.length; start += runs[i], i += 2) {
    const tile = runs[i + 1] < 2 ? runs[i + 1] === 1 : shapes[runs[i + 1] - 2];
    if (tile === false) continue;
    for (let cell = start; cell < start + runs[i]; cell++) grid.set(cell % columns, Math.floor(cell / columns), tile);
  }
  return grid;
}

/** Each section serves once, or a few bytes could have a large one built again and again. */
function checkSections({ shapes, colliders }: Contents, count: number): void {
  const used = [...shapes.flatMap(({ mesh, heights }) => [mesh, heights]), ...colliders.map(({ grid }) => grid?.runs)];
  const places = used.filter((place) => place !== undefined);
  const isThere = (place: number): boolean => Number.isInteger(place) && place > CONTENTS && place < count;
  if (new Set(places).size < places.length || !places.every(isThere)) throw damagedSave();
}

export function readSave(catalogue: Catalogue, sections: Uint8Array[], definitions: Float64Array): Loaded {
  const saved = decode('load', definitions);
  const contents = JSON.parse(new TextDecoder().decode(sections[CONTENTS])) as Contents;
  const kindOf = (body: number): number => saved.bodies[body].row[1];
  const total = saved.bodies.reduce((sum, { fixtures }) => sum + fixtures.length, 0);
  if (contents.colliders.length !== total) throw damagedSave();
  checkRanges('load', saved);
  checkSections(contents, sections.length);
  checkCost('load', contents, sections, (body) => kindOf(body) === DYNAMIC);

  const shapes: unknown[] = [];
  for (const entry of contents.shapes) shapes.push(shapeOf(catalogue, entry, shapes, sections));
  const colliders = contents.colliders.map(({ shape = -1, grid, scale, id, data }) =>
    grid
      ? gridOf(catalogue, grid, { scale, id, data }, shapes, sections)
      : catalogue.createCollider(shapes[shape] as never, { scale, id, data }),
  );
  const bodies = new Array<BaseBody<Types>>(saved.bodies.length);
  contents.colliders.forEach(({ body, character }, i) => {
    const collider = colliders[i] as never;
    const type = kindOf(body) === DYNAMIC ? 'dynamic' : kindOf(body) === KINEMATIC ? 'kinematic' : 'static';
    if (bodies[body]) bodies[body].attach(collider);
    else if (!character) bodies[body] = catalogue.createBody(collider, { type }) as BaseBody<Types>;
    else {
      const options = { mask: character.mask, ignore: character.ignore?.map((place) => colliders[place]) };
      bodies[body] = (catalogue.createCharacter(collider, options) as { body: BaseBody<Types> }).body;
    }
  });
  const joints = saved.joints.map(
    ([code, a, b, collide]) =>
      catalogue.joints[code]((bodies[a] ?? null) as never, bodies[b] as never, {
        collide: collide === 1,
      }) as BaseJoint<Types>,
  );
  const [bodyStates, jointStates] = [Array.from(bodies, ({ state }) => state), joints.map(({ state }) => state)];
  checkSameScene('load', definitionsOf(bodyStates, jointStates), saved);
  applyDefinitions(bodyStates, jointStates, saved);
  return { items: [...bodies, ...joints], colliders: colliders as AnyCollider[] };
}
