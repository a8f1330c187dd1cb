import { expect, test } from 'vitest';
import { formatRings, parseRings } from '../../lab/views/pair/points.js';

const TRIANGLE: [number, number][] = [
  [0, 0],
  [10.5, -2],
  [3, 1e-7],
];

test.each([
  formatRings([TRIANGLE]),
  JSON.stringify(TRIANGLE),
  JSON.stringify(TRIANGLE.flat()),
  JSON.stringify(TRIANGLE.map(([x, y]) => ({ y, x }))),
  'const points = [{ x: 0, y: 0 }, { x: 10.5, y: -2 }, { x: 3, y: 1e-7 },];',
  'new Vec2(0, 0), new Vec2(10.5, −2), new Vec2(3, 1E-7)',
  '0,0 10.5,-2 3,1e-7',
  '\ufeff"X","Y"\n0,0\n\n10.5,-2\n3,1e-7',
  '0\t0\r\n10.5\t-2\r\n3\t.0000001\r\n',
  '[{x: 0, y: 0}, {x: 10.5, y: -2}, {x: 3, y: 1e-7}, …]',
  'const hitbox: Vec2[] = [\n  { x: 0, y: 0 }, // 1, 2\n  /* (3, 4) */ { x: 10.5, y: -2 },\n  { x: 3, y: 1e-7 },\n] as const;',
  '[{"x":0,"y":0,"index":0,"isInternal":false},{"x":10.5,"y":-2,"index":1},{"x":3,"y":1e-7,"z":0}]',
  'new SAT.Polygon(new SAT.Vector(), [new SAT.Vector(0, 0), new SAT.Vector(10.5, -2), new SAT.Vector(3, 1e-7)])',
  'new Polygon(new Vector(0, 0), [new Vector(0, 0), new Vector(10.5, -2), new Vector(3, 1e-7)])',
  'Vector2[] points = new Vector2[] { new(0f, 0f), new(10.5f, -2f), new(3f, 1e-7f) };',
  'local points = { {X=0, Y=0}, {X=10.5, Y=-2}, {X=3, Y=1e-7} } -- the hero',
  'PackedVector2Array(0, 0, 10.5, -2, 3, 1e-7)',
  'points.push(new Vector(0, 0));\npoints.push(new Vector(10.5, -2));\npoints.push(new Vector(3, 1e-7));',
  'ctx.moveTo(0, 0); ctx.lineTo(10.5, -2); ctx.lineTo(3, 1e-7); ctx.closePath();',
  '<polygon fill="rgb(1, 2, 3)" points="0,0 10.5-2\n 3,1e-7" stroke-width="2"/>',
  'points="0 0, 10.5 -2, 3 1e-7"',
  'M0 0L10.5-2 3 1e-7Z',
])('points are read from %j', (text) => {
  expect(parseRings(text)).toEqual([TRIANGLE]);
});

test.each([
  ['', 'There are no points'],
  ['[1, 2, 3]', 'Point 2 needs 2 numbers, and has 1'],
  ['1 2 3\n4 5 6', 'Line 1 has an odd count'],
  ['0;0\n10,5;2,5', 'Line 2 seems to have decimal commas'],
  ['[1, 2, 3], [4, 5, 6]', 'Point 1 needs 2 numbers, and has 3'],
  ['[1, 2], [NaN, 4]', 'Point 2: "NaN" is not a finite number'],
  ['1 1e999', '"1e999" is not a finite number'],
  ['[0, 0], 10, 0, [5, 5]', '"10" is outside the brackets of any point'],
  ['[[0, 0], corner, [5, 5]]', '"corner" is outside the brackets'],
  ['[{x: 0, y: 0}, {x: 10 + 5, y: 0}]', 'Point 2: "10 + 5" is not a finite number'],
  ['[{x: 0, y: 0}, {x: 1}]', 'Point 2 needs 2 numbers, and has 1'],
  ['{x: 1, y: 2, z: 3}', 'Point 1 has a z'],
  ['new Polygon(V(7, 8), [V(0, 0), V(1, 0), V(0, 1)])', '(7, 8) is outside the list of corners'],
  ['M0 0C1 1 2 2 3 3', 'The path has a curve'],
  ['<polygon points="0,0 1,0 0,1" transform="scale(2)"/>', 'The SVG has a transform'],
  ['['.repeat(100_000), 'nested too deeply'],
  ['[1, 2], [3, 4], [5, 6', 'A bracket is not closed'],
])('%j is refused, and the message says where', (text, message) => {
  expect(() => parseRings(text)).toThrow(message);
});

const FRAME = '[[[0,0],[9,0],[9,9],[0,9]],[[3,3],[6,3],[6,6]]]';

test.each([
  FRAME,
  formatRings(JSON.parse(FRAME)),
  `{"type": "Polygon", "coordinates": ${FRAME}}`,
  'polygon([[0, 0], [9, 0], [9, 9], [0, 9]], { holes: [[[3, 3], [6, 3], [6, 6]]] })',
  '<path d="M0 0H9v9h-9z m3 3 3 0V6Z"/>',
])('an outline and its hole are read from %j', (text) => {
  expect(parseRings(text)).toEqual(JSON.parse(FRAME));
});
