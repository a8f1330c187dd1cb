// The part of a snapshot's head that holds characters: what each mover remembers, the moves that the next step is to act on,
// and the motions of solids that a mover has yet to sweep. Without characters it is empty.
import { RIDER_LENGTH } from '../../mover/rider.js';
import { Vec } from '../../world/vec.js';
import type { CharacterState, Solid } from '../character/character-state.js';
import type { Host } from '../host.js';
import { numbersOf } from '../transforms.js';
import { damaged } from './container.js';
import { checkCount, mismatch } from './definitions.js';
import type { Members } from './members.js';

/** In place of a collider's number. Those that are in the simulation's world without a body count down from the second. */
const NO_COLLIDER = -1;
const FIRST_LOOSE = -2;
/** Of a mover's settings: the skin, the slope and its cosine, the step height, the snap distance, and up. */
const SETTINGS_LENGTH = 8;
const PUSH_LENGTH = 8;

function vectorsOf({ walked, shoved, groundNormal, foot, stride }: CharacterState): Vec[] {
  return [walked, shoved, groundNormal, foot, stride];
}

function looseColliders(host: Host): Solid[] {
  return [...(host.world as unknown as Iterable<Solid>)].filter((collider) => !host.fixtures.has(collider as never));
}

export function writeCharacters(host: Host, members: Members, out: number[]): void {
  const [first] = host.characters;
  if (first === undefined) return;
  const { history, world, binding } = first.mover.context;
  const places = (members.places ??= new Map(members.colliders.map((collider, i) => [collider, i])));
  const placeOf = (collider: Solid | null): number => {
    if (collider === null || !world.has(collider)) return NO_COLLIDER;
    return places.get(collider) ?? FIRST_LOOSE - looseColliders(host).indexOf(collider);
  };
  const position = new Vec();
  let since = history.time;
  world.proxies.refresh();
  out.push(host.characters.size);
  for (const character of host.characters) {
    const { mover, pushes } = character;
    const { rider } = mover;
    const own = mover.collider as Solid;
    binding.readPosition(own, position);
    out.push(placeOf(own), character.strength, character.skin, character.seconds);
    out.push(character.landing ?? Infinity, +character.isDropping, placeOf(rider.ground), history.ageOf(rider.time));
    out.push(...mover.settings, ...rider.state);
    for (const { x, y, z } of [position, ...vectorsOf(character)]) out.push(x, y, z);
    out.push(pushes.length);
    for (const { collider, point, normal, depth } of pushes)
      out.push(placeOf(collider), ...numbersOf(point), ...numbersOf(normal), depth);
    if (rider.time > 0) since = Math.min(since, rider.time);
  }
  history.write(members.colliders as unknown as Solid[], since, out);
}

/** Checks the numbers, and returns the two halves of reading them: before the bodies are placed, and after. */
export function readCharacters(call: string, host: Host, members: Members, numbers: Float64Array): (() => void)[] {
  checkCount(call, 'the number of characters', host.characters.size, numbers[0] ?? 0);
  const [first] = host.characters;
  if (first === undefined) return [];
  const { history, world } = first.mover.context;
  const colliders = members.colliders as unknown as Solid[];
  const colliderAt = (place: number): Solid | null =>
    place === NO_COLLIDER
      ? null
      : ((place >= 0 ? colliders[place] : looseColliders(host)[FIRST_LOOSE - place]) ?? null);
  let at = 1;
  const take = (count: number): Float64Array => {
    if (!Number.isInteger(count) || count < 0 || at + count > numbers.length) throw damaged(call);
    return numbers.subarray(at, (at += count));
  };
  const rows = Array.from(host.characters, (character) => {
    const [place, strength, skin, seconds, landing, isDropping, ground, age] = take(8);
    const [settings, memory, vectors] = [take(SETTINGS_LENGTH), take(RIDER_LENGTH), take(18)];
    const pushes = take(PUSH_LENGTH * take(1)[0]);
    if (colliders[place] !== character.mover.collider) throw mismatch(call, 'another body is a character');
    const isSound = Math.min(skin, seconds, age, ...settings.subarray(0, 5)) >= 0 && seconds <= 1 && strength >= -1;
    if (!isSound || ![settings, vectors, pushes].every(areNumbers)) throw damaged(call);
    if (!memory.every((value) => isNumber(value) || Number.isNaN(value))) throw damaged(call);
    const own = { strength, seconds, landing: isNumber(landing) ? landing : null, isDropping: isDropping === 1 };
    return { character, own, skin, ground, age, settings, memory, vectors, pushes };
  });
  const motions = numbers.subarray(at);
  if (!areNumbers(motions) || !history.canRead(colliders.length, motions)) throw damaged(call);

  const before = (): void => {
    for (const { character, skin } of rows) character.setSkin(skin);
  };
  const after = (): void => {
    for (const { character, vectors } of rows) host.placeCharacter(character.body, vectors);
    world.proxies.refresh();
    history.read(
      colliders,
      motions,
      rows.reduce((oldest, { age }) => Math.max(oldest, age), 0),
    );
    for (const { character, own, ground, age, settings, memory, vectors, pushes } of rows) {
      const { mover } = character;
      Object.assign(character, own, { pushes: [] });
      settings.forEach((value, i) => (mover.settings[i] = value));
      mover.rider.reset(memory, colliderAt(ground), history.timeOf(age));
      vectorsOf(character).forEach((vector, i) => vector.load(vectors, 3 * i + 3));
      for (let i = 0; i < pushes.length; i += PUSH_LENGTH) {
        const [collider, point, normal] = [colliderAt(pushes[i]), new Vec(), new Vec()];
        if (collider)
          character.pushes.push({
            collider,
            point: point.load(pushes, i + 1),
            normal: normal.load(pushes, i + 4),
            depth: pushes[i + 7],
          });
      }
    }
  };
  return [before, after];
}

function areNumbers(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (!isNumber(values[i])) return false;
  return true;
}

function isNumber(value: number): boolean {
  return Math.abs(value) <= 1e17;
}
