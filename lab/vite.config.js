import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const source = (folder) => fileURLToPath(new URL(`../src/${folder}/index.ts`, import.meta.url));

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
  worker: { format: 'es' },
  build: {
    outDir: '../dist/lab',
    emptyOutDir: true,
    target: 'es2022',
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
});
