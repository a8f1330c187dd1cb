import { resolve } from 'node:path';
import { build, type Rolldown } from 'vite';

/** Bundles and minifies a module, given as text, for a browser. It imports the built package by its own name. */
export async function bundle(source: string, format: 'es' | 'iife' = 'es') {
  const entry = resolve('entry.js');
  const { output } = (await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? source : null) },
    ],
    build: {
      write: false,
      rolldownOptions: { input: entry, preserveEntrySignatures: 'strict', output: { format, name: 'bundled' } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0];
}
