// Two lint rules on what a file imports, types included.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The source file that a relative specifier names. */
const sourceOf = (importer, specifier) => resolve(dirname(importer), specifier).replace(/\.js$/, '.ts');

const parsed = new Map();

function importsOf(file) {
  if (!existsSync(file)) return [];
  const { mtimeMs } = statSync(file);
  if (parsed.get(file)?.mtimeMs !== mtimeMs) {
    const specifiers = ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    const imports = specifiers.filter((name) => name.startsWith('.')).map((name) => sourceOf(file, name));
    parsed.set(file, { mtimeMs, imports });
  }
  return parsed.get(file).imports;
}

/** A shortest chain of imports from one file to another, or undefined. */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return chains.get(to);
}

/** A rule that reports what `problemOf(importer, imported, options)` says of each relative import. */
function importRule(problemOf) {
  const create = (context) => ({
    'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration'({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const message = problemOf(context.filename, sourceOf(context.filename, source.value), context.options);
      if (message) context.report({ node: source, message });
    },
  });
  return { meta: { schema: false }, create };
}

export default {
  rules: {
    'no-cycle': importRule((importer, imported) => {
      const chain = chainBetween(imported, importer);
      return chain && `This closes a cycle: ${chain.map((file) => relative(dirname(importer), file)).join(' → ')}.`;
    }),

    /** Takes a folder and its layers, lowest first. A layer lists subfolders and files, which may import each other. */
    layers: importRule((importer, imported, [root, layers]) => {
      const [own, other] = [importer, imported].map((file) => relative(root, file).split(/[\\/]/)[0]);
      const levelOf = (name) => layers.findIndex((layer) => layer.includes(name));
      if (levelOf(own) < 0) return `Give ${own} a layer in eslint.config.js.`;
      return levelOf(other) > levelOf(own) && `${own} may not import from ${other}, which is above it.`;
    }),
  },
};
