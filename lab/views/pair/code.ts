import { sizeOf } from '../../stage/camera.js';
import type { Analysis } from './analysis.js';
import { type Body, DEGREE, type Pair, type Recipe, type Side } from './model.js';

const literal = (value: unknown): string => JSON.stringify(value).replaceAll(',', ', ');

/** The call that makes a shape. It adds the constructors that it uses to `imports`. */
function shapeCode(recipe: Recipe, imports: Set<string>): string {
  imports.add(recipe.type);
  switch (recipe.type) {
    case 'polygon':
      return `polygon(${literal(recipe.points)}${recipe.holes.length > 0 ? `, { holes: ${literal(recipe.holes)} }` : ''})`;
    case 'hull':
      return `hull(${literal(recipe.points)}, { radius: ${recipe.radius} })`;
    case 'polyline':
      return `polyline(${literal(recipe.points)})`;
    case 'box':
      return `box(${recipe.width}, ${recipe.height})`;
    case 'circle':
      return `circle(${recipe.radius})`;
    case 'ellipse':
      return `ellipse(${recipe.radiusX}, ${recipe.radiusY})`;
    case 'capsule':
      return `capsule(${literal(recipe.a)}, ${literal(recipe.b)}, ${recipe.radius})`;
    case 'segment':
      return `segment(${literal(recipe.a)}, ${literal(recipe.b)})`;
    case 'compound': {
      const parts = recipe.parts.map(
        ({ shape, position, angle }) =>
          `{ shape: ${shapeCode(shape, imports)}, position: ${literal(position)}, angle: ${angleCode(angle)} }`,
      );
      return `compound([${parts.join(', ')}])`;
    }
  }
}

/** In degrees, where that gives the very same bits. */
function angleCode(angle: number): string {
  const degrees = Number((angle / DEGREE).toFixed(4));
  return angle !== 0 && degrees * DEGREE === angle ? `${degrees} * (Math.PI / 180)` : String(angle);
}

function colliderCode({ shape, position, angle, scale }: Body, imports: Set<string>): string {
  const options = [`position: ${literal(position)}`];
  if (angle !== 0) options.push(`angle: ${angleCode(angle)}`);
  if (scale.some((factor) => factor !== 1)) options.push(`scale: ${literal(scale[0] === scale[1] ? scale[0] : scale)}`);
  return `new Collider(\n    ${shapeCode(shape, imports)},\n    { ${options.join(', ')} },\n  )`;
}

const importLine = (names: Set<string>): string =>
  `import { ${[...names].sort((p, q) => p.localeCompare(q, 'en')).join(', ')} } from 'oneshadow';`;

/** A module that makes one shape, in its own coordinates. */
export function shapeSnippet(recipe: Recipe): string {
  const imports = new Set<string>();
  const code = shapeCode(recipe, imports);
  return `${importLine(imports)}\n\nexport const shape = ${code};\n`;
}

/** A test for `node --test` that builds the pair and expects what the lab shows. */
export function testCase(pair: Pick<Pair, Side>, { a, b, ledger, push, nearest }: Analysis): string {
  const [query, field, value] = push ? ['penetration', 'depth', push.depth] : ['closest', 'distance', nearest.distance];
  const imports = new Set(['Collider', 'explain', query]);
  const [codeA, codeB] = [colliderCode(pair.a, imports), colliderCode(pair.b, imports)];
  const tolerance = `1e${Math.ceil(Math.log10(Math.max(sizeOf(a.bounds), sizeOf(b.bounds), value) || 1)) - 9}`;
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
${importLine(imports)}

test('the ${pair.a.shape.type} and the ${pair.b.shape.type} are ${ledger.relation}', () => {
  const a = ${codeA};
  const b = ${codeB};

  const ledger = explain(a, b);
  assert.equal(ledger.relation, '${ledger.relation}');
  assert.equal(ledger.critical.label, '${ledger.critical.label}');
  assert.ok(Math.abs(${query}(a, b).${field} - ${value}) <= ${tolerance});
});
`;
}
