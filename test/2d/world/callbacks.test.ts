import { expect, test } from 'vitest';
import { box, circle, Collider, penetration, World } from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';

const named = (name: string, x: number) => new Collider(circle(1), { position: [x, 0], data: name });

/** Discs a, b, c... at these places, and a frame that gives the events since the last. */
function scene(...places: number[]) {
  const world = new World<string>();
  const colliders = places.map((x, i) => named('abcdef'[i], x));
  colliders.forEach((collider) => world.add(collider));
  const log: string[] = [];
  const stops = (['begin', 'end'] as const).map((type) =>
    world.on(type, (a, b) => log.push(`${type} ${a.data}${b.data}`)),
  );
  const frame = (visit?: Parameters<typeof world.collide>[0]) => (world.collide(visit), log.splice(0));
  return { world, colliders, frame, stops };
}

const fail = () => {
  throw new Error('mine');
};

test('ends come before begins, and a pair that stays is not told again', () => {
  const { colliders, frame } = scene(0, 9, 10);
  expect([frame(), frame()]).toEqual([['begin bc'], []]);
  colliders[1].setPosition(1, 0);
  expect(frame()).toEqual(['end bc', 'begin ab']);
});

test('removing a collider ends its pairs, even if it is added again at once', () => {
  const { world, colliders, frame } = scene(0, 1);
  frame();
  world.remove(colliders[0]);
  world.add(colliders[0]);
  expect(frame()).toEqual(['end ab', 'begin ba']);
  world.clear();
  expect([frame(), frame()]).toEqual([['end ba'], []]);
});

test('a pair stays open through a change of shape or of broad phase, and ends when its filters forbid it', () => {
  const { world, colliders, frame } = scene(0, 1);
  frame();
  colliders[0].setShape(box(3, 3)).static = true;
  world.broadPhase = 'bvh';
  expect(frame()).toEqual([]);
  colliders[1].static = true;
  expect(frame()).toEqual(['end ab']);
  colliders[0].static = false;
  expect(frame()).toEqual(['begin ab']);
  colliders[0].mask = 2;
  expect(frame()).toEqual(['end ab']);
});

test('the removed get no further visit and no begin, and the added wait for the next call', () => {
  const { world, frame } = scene(0, 0.5, 1);
  let visits = 0;
  const events = frame((a, b) => {
    visits++;
    world.remove(a);
    world.remove(b);
    world.add(a).add(named('z', 0));
    expect(world.queryPoint([0.5, 0])).toHaveLength(3);
  });
  expect([visits, events]).toEqual([1, []]);
  expect(frame()).toHaveLength(3);
});

test('a world whose colliders come and go only in callbacks does not grow', () => {
  const { world } = scene(0, 1);
  times(100, () => world.collide((a) => (world.remove(a), world.add(named('z', 0)))));
  expect([world.size, world.proxies.colliders.length]).toEqual([2, 3]);
});

test('a callback that moves or refilters a collider is never given a stale hit', () => {
  const { world } = scene(0, 0.3, 0.6, 0.9, 1.2);
  const count = world.collide((a, b, hit) => {
    const before = structuredClone(hit);
    world.query(a);
    penetration(named('y', 0), named('z', 0.1));
    expect([hit, hit]).toEqual([before, penetration(a, b)]);
    b.setPosition(b.position.x + 1.01 * hit.depth * hit.normal.x, 0);
  });
  expect(count).toBeGreaterThan(1);
  expect(scene(0, 0, 0).world.collide((a, b) => (a.mask = b.mask = 0))).toBe(1);
});

test('a throw loses no event and repeats none', () => {
  const { world, frame } = scene(0, 1, 9, 10);
  expect(() => frame(fail)).toThrow('mine');
  const stop = world.on('begin', fail);
  let heard = 0;
  world.on('begin', () => heard++);
  expect(frame).toThrow('mine');
  expect(heard).toBe(1);
  stop();
  expect([frame().sort(), heard]).toEqual([['begin ab', 'begin cd'], 2]);
});

test('a listener that unsubscribes hears no more, and a new one hears of the pairs that are there', () => {
  const { world, frame, stops } = scene(0, 1, 9, 10);
  const stop = world.on('begin', () => [stop, ...stops].forEach((unsubscribe) => unsubscribe()));
  expect([frame().length, frame()]).toEqual([1, []]);
  let heard = 0;
  world.on('begin', () => heard++);
  expect([world.collide(), heard]).toEqual([2, 2]);
});

test('collide refuses to be called from its own callback', () => {
  const { world } = scene(0, 1);
  expect(() => world.collide(() => world.collide())).toThrow(expect.objectContaining({ code: 'invalid-state' }));
  expect(world.collide()).toBe(1);
});

test('begins and ends alternate whatever the callbacks do, and the same calls give the same order', () => {
  const play = () => {
    const [random, world, open, log] = [seeded(4), new World<string>(), new Set<string>(), [] as string[]];
    const colliders = times(40, (i) => named(`${i}`, random.range(0, 30)));
    let isCalm = false;
    const meddle = () => {
      const collider = random.pick(colliders);
      if (isCalm || random.chance(0.7)) return;
      if (random.chance(0.02)) fail();
      if (random.chance(0.4)) world.remove(collider);
      if (random.chance(0.8)) world.add(collider);
      if (random.chance(0.3)) world.query(collider.setPosition(random.range(0, 30), 0));
    };
    for (const type of ['begin', 'end'] as const) {
      world.on(type, (a, b) => {
        const key = [a.data, b.data].sort().join();
        log.push(open.has(key) === (type === 'end') ? key : 'wrong');
        open[type === 'end' ? 'delete' : 'add'](key);
        meddle();
      });
    }
    colliders.forEach((collider) => world.add(collider));
    for (let frame = 0; frame < 150; frame++) {
      try {
        world.collide((a, b) => (log.push(world.has(a) && world.has(b) ? 'visit' : 'wrong'), meddle()));
      } catch (error) {
        expect(error).toEqual(new Error('mine'));
      }
    }
    isCalm = true;
    expect(world.collide()).toBe(open.size);
    return log;
  };
  const log = play();
  expect(log).not.toContain('wrong');
  expect(log.join()).toBe(play().join());
});
