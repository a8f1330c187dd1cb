import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import imports from './scripts/lint-imports.js';

/** The folders of src/, lowest first. Each may import only from the layers before its own. */
const layers = [
  ['core'],
  ['wide'],
  ['broad'],
  ['world'],
  ['mover'],
  ['2d', '3d'],
  ['dynamics'],
  ['physics2d', 'physics3d'],
  ['inspect'],
  ['draw'],
  ['adapters'],
  ['formats'],
  ['check'],
  ['cli'],
];
/** The same for what is in src/2d and src/3d. */
const dimensionLayers = [
  ['math'],
  ['shapes'],
  ['collider.ts', 'placement.ts', 'tile-grid.ts'],
  ['convex'],
  ['cast'],
  ['mesh'],
  ['composite'],
  ['queries', 'decompose'],
  ['world'],
  ['mover'],
  ['index.ts'],
];
const mayUseNode = ['formats', 'cli'];
const deterministic = layers
  .slice(
    0,
    layers.findIndex(([folder]) => folder === 'inspect'),
  )
  .flat();

/** A layer may have a subfolder with another layer's name, so only a path that climbs out of the layer counts. */
const depths = [1, 2, 3, 4];

const layerRules = layers.flatMap((layer, level) =>
  layer.flatMap((folder) =>
    depths.map((depth) => {
      const barred = layers
        .slice(level)
        .flat()
        .filter((other) => other !== folder);
      const patterns = [
        {
          regex: `^(\\.\\./){${depth},}(${[...barred, 'lab'].join('|')})/`,
          message: `src/${folder} imports only from the layers below it.`,
        },
        ...(mayUseNode.includes(folder) ? [] : [{ regex: '^node:', message: 'Only formats and cli know Node.' }]),
      ];
      return {
        files: [`src/${folder}${'/*'.repeat(depth)}`],
        rules: { 'no-restricted-imports': ['error', { patterns }] },
      };
    }),
  ),
);

const differsByEngine = 'Engines disagree on its last bits. Use arithmetic, Math.sqrt or src/core/trig.ts.';
const inexactMath =
  'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot random';

export default defineConfig(
  { ignores: ['dist', '**/*.generated.ts', '**/fixtures'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { eqeqeq: 'error' } },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts', 'lab/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layerRules,
  { plugins: { imports } },
  {
    files: ['src/**/*.ts'],
    rules: { 'imports/no-cycle': 'error' },
  },
  ['src/2d', 'src/3d'].map((folder) => ({
    files: [`${folder}/**`],
    rules: { 'imports/layers': ['error', fileURLToPath(new URL(folder, import.meta.url)), dimensionLayers] },
  })),
  {
    files: deterministic.map((folder) => `src/${folder}/**`),
    rules: {
      'no-restricted-properties': [
        'error',
        ...inexactMath.split(' ').map((property) => ({ object: 'Math', property, message: differsByEngine })),
      ],
      'no-restricted-syntax': ['error', { selector: '[operator=/^\\*\\*=?$/]', message: differsByEngine }],
      'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer', 'console', 'performance', 'Date'],
    },
  },
  {
    files: ['lab/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(\\.\\./)+src/(?!inspect/)',
              message: 'The lab uses the public entry points and src/inspect only.',
            },
          ],
        },
      ],
    },
  },
);
