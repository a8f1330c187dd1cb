import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = fileURLToPath(new URL('.', import.meta.url));
const pages = ['.', ...readdirSync(here)].map((folder) => join(here, folder, 'index.html')).filter(existsSync);

// `npm run examples` serves these pages. `vite build examples` makes a static site of them.
export default defineConfig({
  base: './',
  appType: 'mpa',
  build: { target: 'es2022', chunkSizeWarningLimit: 1000, rolldownOptions: { input: pages } },
});
