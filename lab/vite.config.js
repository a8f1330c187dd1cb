import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const source = (folder) => fileURLToPath(new URL(`../src/${folder}/index.ts`, import.meta.url));

const rolldownOptions = {
  // The glTF reader and its decoders name Node's modules in branches that a browser never takes.
  onLog(level, log, report) {
    if (!/externalized for browser.*node_modules/.test(log.message)) report(level, log);
  },
};

export default defineConfig({
  // Relative addresses let the built files work under any path.
  base: './',
  resolve: {
    alias: [
      { find: /^oneshadow$/, replacement: source('2d') },
      { find: /^oneshadow\/(three|sat)$/, replacement: source('adapters/$1') },
      { find: /^oneshadow\/(\w+)$/, replacement: source('$1') },
    ],
  },
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../dist/lab',
    emptyOutDir: true,
    target: 'es2022',
    rolldownOptions,
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
});
