// Compiles each wide kernel whose sources have changed. `--names` keeps function names, for a profiler, and any other
// argument limits it to that folder of src.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const solver = (folder) => ({
  entry: 'src/dynamics/kernel/index.ts',
  paths: { '#dimension/*': `src/${folder}/kernel/*` },
  sources: [
    `src/${folder}/kernel`,
    'src/physics3d/constants.ts',
    'src/dynamics/constants.ts',
    'src/dynamics/snapshot/flags.ts',
  ],
  module: `src/${folder}/kernel.generated.ts`,
});

const world = (folder) => ({
  entry: `src/${folder}/world/kernel/index.ts`,
  paths: { '#dimension/*': `src/${folder}/world/kernel/*` },
  sources: ['src/broad/kernel', 'src/world/kernel'],
  module: `src/${folder}/world/kernel.generated.ts`,
  types: `src/${folder}/world/exports.generated.ts`,
});

const query = (folder) => ({
  entry: `src/${folder}/kernel/index.ts`,
  module: `src/${folder}/kernel.generated.ts`,
  types: `src/${folder}/exports.generated.ts`,
});

/** `types` is where the host's view of a kernel goes. Kernels with one entry share it. */
const KERNELS = [
  world('2d'),
  world('3d'),
  query('3d/convex'),
  query('3d/mesh'),
  { ...solver('physics2d'), types: 'src/dynamics/kernel.generated.ts' },
  solver('physics3d'),
];

const isNamed = process.argv.includes('--names');
const folders = process.argv.slice(2).filter((argument) => argument !== '--names');
const filesOf = (path) => (/\.[jt]s$/.test(path) ? [path] : readdirSync(path).map((name) => join(path, name)));

for (const kernel of KERNELS) {
  if (folders.length > 0 && !folders.includes(kernel.module.split('/')[1])) continue;
  const files = ['scripts/kernels', 'src/wide/kernel', dirname(kernel.entry), ...(kernel.sources ?? [])].flatMap(
    filesOf,
  );
  const hash = files.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha1').update(String(isNamed)));
  const stamp = `// ${hash.digest('hex')}\n`;
  if (existsSync(kernel.module) && readFileSync(kernel.module, 'utf8').endsWith(stamp)) continue;
  const { compile } = await import('./kernels/compile.js');
  const { module, types } = await compile(kernel, isNamed).catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
  if (kernel.types) writeFileSync(kernel.types, types);
  writeFileSync(kernel.module, module + stamp);
}
