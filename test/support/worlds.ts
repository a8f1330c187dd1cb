import { expect } from 'vitest';
import { type Random, seeded, times } from './random.js';

/* eslint-disable @typescript-eslint/no-explicit-any -- one twin serves the entry points of both dimensions */
type Any = any;

/**
 * Holds a world to the pair queries on every collider, while colliders come, go, move and change their filters.
 * `make` gives a collider near the origin, and `isOnLattice` asks for one that will often touch others exactly.
 */
export function churn(
  lib: Any,
  dimension: number,
  broadPhase: string,
  make: (random: Random, isOnLattice: boolean) => Any,
) {
  for (const isOnLattice of [false, true]) {
    const random = seeded(broadPhase.length + 10 * +isOnLattice);
    const spread = dimension === 2 ? 7 : 3;
    const number = (reach: number) =>
      isOnLattice ? random.int(-2 * reach, 2 * reach) / 2 : random.range(-reach, reach);
    const point = (reach = spread) => times(dimension, () => number(reach));
    const world = new lib.World({ broadPhase });
    let serial = 0;
    const refilter = (collider: Any) =>
      Object.assign(collider, {
        static: random.chance(0.3),
        sensor: random.chance(0.15),
        category: random.pick([1, 2, 2 ** 31]),
        mask: random.pick([-1, -1, -1, 3, 2 ** 31 + 1]),
      });
    const spawn = () => Object.assign(refilter(make(random, isOnLattice)).setPosition(...point()), { data: serial++ });
    const obey = (a: Any, b: Any) => a !== b && a.category & b.mask && b.category & a.mask;
    const names = (list: Any[]) => list.map(({ data }) => data);
    let all = times(70, spawn);
    all.forEach((collider) => world.add(collider));
    const open = new Set<string>();
    world.on('begin', (a: Any, b: Any) => expect(open.size + 1).toBe(open.add(`${a.data} ${b.data}`).size));
    world.on('end', (a: Any, b: Any) => expect(open.delete(`${a.data} ${b.data}`)).toBe(true));

    const expectHits = (key: string, nearest: Any, listed: Any[], hitOf: (collider: Any) => Any) => {
      const hits = all.flatMap((collider) => {
        const hit = !collider.sensor && hitOf(collider);
        return hit ? [{ ...hit, collider: collider.data }] : [];
      });
      hits.sort((a, b) => a[key] - b[key]);
      expect(listed.map((hit) => ({ ...hit, collider: hit.collider.data }))).toEqual(hits);
      if (hits.length === 0) return expect(nearest).toBeNull();
      expect(nearest[key]).toBeCloseTo(hits[0][key], 7);
      expect(nearest[key]).toBeCloseTo(hitOf(nearest.collider)[key], 7);
    };

    for (let frame = 0; frame < 8; frame++) {
      const visited: string[] = [];
      const count = world.collide((a: Any, b: Any, hit: Any) => {
        visited.push(`${a.data} ${b.data}`);
        expect(hit).toEqual(lib.penetration(a, b));
      });
      const wanted = all.flatMap((a, i) =>
        all.flatMap((b, j) =>
          i < j && !(a.static && b.static) && obey(a, b) && lib.intersects(a, b) ? [`${a.data} ${b.data}`] : [],
        ),
      );
      expect(wanted.length).toBeGreaterThan(5);
      expect(visited.sort()).toEqual(wanted.sort());
      expect([...open].sort()).toEqual(wanted);
      expect([count, world.collide()]).toEqual([wanted.length, wanted.length]);
      expect(names([...world])).toEqual(names(all));

      for (let round = 0; round < 4; round++) {
        const probe = random.chance(0.7) ? random.pick(all).setPosition(...point()) : spawn();
        expect(names(world.query(probe))).toEqual(names(all.filter((c) => obey(probe, c) && lib.intersects(probe, c))));
        const [origin, motion] = [point(), point(4)];
        expect(names(world.queryPoint(origin))).toEqual(names(all.filter((c) => lib.contains(c, origin))));

        const max = origin.map((value, axis) => value + Math.abs(motion[axis]));
        const corners = times(2 ** dimension, (bits) =>
          origin.map((min, axis) => ((bits >> axis) & 1 ? max[axis] : min)),
        );
        const region = new lib.Collider(lib.hull(corners));
        expect(names(world.queryBounds({ min: origin, max }))).toEqual(
          names(all.filter((c) => lib.intersects(region, c))),
        );

        const turning = dimension === 2 ? { angle: 1 } : { z: motion[2], turn: { x: 1, y: 0.5, z: 0 } };
        const flight = round > 0 ? motion : { x: motion[0], y: motion[1], ...turning };
        expectHits(
          'time',
          world.sweep(probe, flight),
          world.sweepAll(probe, flight),
          (c) => obey(probe, c) && lib.sweep(probe, flight, c),
        );
        if (motion.every((value) => value === 0)) continue;
        const reach = { maxDistance: random.pick([Infinity, 3]) };
        const [nearest, listed] = [world.raycast(origin, motion, reach), world.raycastAll(origin, motion, reach)];
        expectHits('distance', nearest, listed, (c) => lib.raycast(c, origin, motion, reach));
      }

      for (const collider of all) {
        if (random.chance(0.4)) collider.setPosition(...point());
        if (random.chance(0.05)) refilter(collider);
        if (random.chance(0.05)) collider.setScale(1).setShape(make(random, isOnLattice).shape);
        if (random.chance(0.08)) world.remove(collider);
      }
      all = all.filter((collider) => world.has(collider));
      while (all.length < 70) world.add(all[all.push(spawn()) - 1]);
    }
  }
}
