import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  Collider,
  compound,
  contains,
  ellipse,
  explain,
  hull,
  polygon,
  polyline,
  segment,
  TileGrid,
} from '../../src/2d/index.js';
import { Drawing } from '../../src/draw/index.js';
import { seeded } from '../support/random.js';

const elementsOf = (svg: string, name: string) =>
  parseXml(svg).root.children.filter((child) => child['name'] === name) as never[];

/** The rings of a path, as lists of points. */
function ringsOf({ attributes }) {
  const numbers = attributes.d
    .split('M')
    .slice(1)
    .map((ring: string) => ring.replace('Z', '').split(' ').map(Number));
  return numbers.map((ring: number[]) => ring.flatMap((x, i) => (i % 2 ? [] : [[x, ring[i + 1]]])));
}

function isFilled(path, x: number, y: number) {
  const turn = ([x0, y0], [x1, y1]) =>
    y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0) ? Math.sign(y1 - y0) : 0;
  const turns = ringsOf(path).flatMap((ring) => ring.map((point, i) => turn(point, ring[(i + 1) % ring.length])));
  const winding = turns.reduce((total, one) => total + one, 0);
  return path.attributes['fill-rule'] === 'evenodd' ? winding % 2 !== 0 : winding !== 0;
}

const square = (low: number, high: number) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
];
const frame = polygon(square(0, 3), { holes: [square(1, 2)] });

test.each([
  ['circle', circle(1)],
  ['capsule', capsule([0, 0], [1, 2], 0.5)],
  [
    'rounded hull',
    hull(
      [
        [0, 0],
        [0, 1],
        [2, 0],
      ],
      { radius: 0.5 },
    ),
  ],
  ['ellipse', ellipse(2, 1)],
  ['polygon with a hole', frame],
  ['compound', compound([{ shape: frame }, { shape: circle(1) }, { shape: ellipse(2, 0.5), angle: 1 }])],
])('a %s is filled just where it is solid, however it is turned, mirrored and far away', (_, shape) => {
  const random = seeded(1);
  const collider = new Collider(shape, { position: [1e9, -5], angle: 0.7, scale: [-2, 2] });
  const { min, max } = collider.bounds;
  const scale = 1e4 / Math.max(max.x - min.x, max.y - min.y);
  for (const pieces of [false, true]) {
    const [path] = elementsOf(new Drawing().collider(collider, { pieces }).toSvg({ width: 1e4 }), 'path');
    for (let i = 0; i < 60; i++) {
      const [x, y] = [random.range(min.x, max.x), random.range(min.y, max.y)];
      expect(isFilled(path, (x - min.x) * scale, (y - min.y) * scale)).toBe(contains(collider, [x, y]));
    }
  }
});

test('seams between the parts of a compound are drawn only if pieces are asked for', () => {
  const steps = new Collider(compound([{ shape: box(2, 1) }, { shape: box(1, 1), position: [0.5, 1] }]));
  const stroked = (pieces: boolean) => {
    const path = elementsOf(new Drawing().collider(steps, { pieces }).toSvg({ width: 2 }), 'path').at(-1);
    const lengthOf = (ring) =>
      ring.reduce((total, [x, y], i) => total + Math.hypot(x - ring.at(i - 1)[0], y - ring.at(i - 1)[1]), 0);
    return ringsOf(path).reduce((total, ring) => total + lengthOf(ring) / (ring.length === 2 ? 2 : 1), 0);
  };
  expect([stroked(false), stroked(true)]).toEqual([8, 10]);
});

test('an open chain is not filled, and a point or an empty drawing still makes a picture', () => {
  const [chain] = elementsOf(new Drawing().collider(new Collider(polyline(square(0, 1)))).toSvg(), 'path');
  expect(chain['attributes']).toMatchObject({ fill: 'none', d: 'M0 0 1000 0 1000 1000 0 1000' });
  for (const drawing of [
    new Drawing(),
    new Drawing().collider(new Collider(circle(0))),
    new Drawing().arrow([1, 1], [1, 1]),
  ]) {
    expect(drawing.toSvg()).not.toMatch(/NaN|Infinity/);
  }
  expect(elementsOf(new Drawing().collider(new Collider(segment([1, 1], [1, 1]))).toSvg(), 'path')).toHaveLength(1);
});

test('a mark stays as it was when it was added, and y may grow upward', () => {
  const collider = new Collider(segment([0, 0], [4, 2]));
  const drawing = new Drawing().collider(collider);
  collider.setPosition(9, 9).setScale(3);
  expect(drawing.toSvg({ width: 4, yUp: true })).toContain('d="M0 2 4 0"');
  expect([drawing.bounds, drawing.clear().bounds]).toEqual([{ min: { x: 0, y: 0 }, max: { x: 4, y: 2 } }, null]);
});

test("a ledger's shadows are as long as the shapes are wide, and a gap gets a line that parts them", () => {
  const [a, b] = [new Collider(box(2, 2)), new Collider(box(4, 2), { position: [4, 0] })];
  const paths = () => elementsOf(new Drawing().ledger(explain(a, b), a, b, { a: 'red', b: 'blue' }).toSvg(), 'path');
  const [first, second, gap] = paths()
    .filter((path) => path['attributes']['stroke-width'] === '6')
    .map((path) => ringsOf(path)[0])
    .map(([from, to]) => to[0] - from[0]);
  expect([second / first, gap / first].map((ratio) => ratio.toFixed(3))).toEqual(['2.000', '0.500']);
  const parts = () => paths().some((path) => path['attributes']['stroke-dasharray'] === '8 4');
  expect([parts(), b.setPosition(2.5, 0) && parts()]).toEqual([true, false]);
});

test('each contact point gets a dot and a normal', () => {
  const points = [0, 1].map((x) => ({ point: { x, y: 0 }, depth: 0, id: x }));
  expect(elementsOf(new Drawing().contacts([{ normal: { x: 0, y: 1 }, points }]).toSvg(), 'path')).toHaveLength(4);
});

test('text stays text, wherever it goes', () => {
  const text = '"><b>&amp;\u0007\ud800';
  const drawing = new Drawing().collider(new Collider(box(1, 1)), {
    label: text,
    title: text,
    fill: text,
    stroke: text,
  });
  const svg = drawing.toSvg({ title: text, background: text, legend: [{ color: text, text }] });
  expect(elementsOf(svg, 'text').map((element) => element['text'])).toEqual(Array(3).fill('"><b>&amp;\ufffd\ufffd'));
  expect(svg).not.toContain('<b>');
  expect(() => drawing.point([0, 0], { width: text as never })).toThrow('Pass a number');
  expect(() => drawing.point([NaN, 0])).toThrow('finite');
});

test('a tile grid is drawn as its tiles are now, even when it has none', () => {
  const grid = new TileGrid({ columns: 4, rows: 1, cellSize: 10 });
  const picture = () => new Drawing().collider(grid).toSvg({ width: 40 });
  expect(picture()).not.toMatch(/<path|NaN/);
  grid.set(0, 0, true);
  const one = picture();
  grid.set(3, 0, true);
  expect([one, picture()].map((svg) => /<path d="([^"]*)"/.exec(svg)[1].match(/M/g).length)).toEqual([1, 2]);
});
