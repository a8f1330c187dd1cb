// From a kernel's source files to the text of one module, which holds both of its builds.
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import ts from 'typescript';
import { fail, Layout } from './layout.js';
import { RegisterLowering } from './registers.js';
import { declarationOf } from './syntax.js';
import { SCRIPT, WASM } from './targets.js';

const HEADER = '// Made by scripts/build-kernels.js. Do not edit.\n';

function check(entry, paths) {
  const program = ts.createProgram([entry], {
    strict: true,
    noImplicitReturns: true,
    lib: ['lib.es2015.d.ts'],
    types: [],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, [resolve(path)]])),
    skipLibCheck: true,
  });
  const problems = ts.getPreEmitDiagnostics(program);
  if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, ts.createCompilerHost({})));
  return program;
}

/** The functions and constants that the roots use, each after the constants that it needs. */
function statementsFor(roots, checker) {
  const [seen, names, statements] = [new Set(), new Set(), []];
  const visit = (node) => {
    if (ts.isTypeNode(node)) return;
    if (ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations) add(declarationOf(checker, node));
    node.forEachChild(visit);
  };
  const add = (declared) => {
    const statement = ts.isVariableDeclaration(declared) ? declared.parent.parent : declared;
    const file = statement.parent;
    if (seen.has(statement) || !file || !ts.isSourceFile(file) || /\/(dialect|lib\..*\.d)\.ts$/.test(file.fileName))
      return;
    if (names.has(declared.name.text)) fail(declared, 'a kernel has one namespace, and this name is taken');
    seen.add(statement);
    names.add(declared.name.text);
    visit(declared);
    statements.push(statement);
  };
  roots.forEach(add);
  return statements;
}

async function assemble(source, isNamed) {
  const flags = '-O3 --noAssert --runtime stub --enable simd --importMemory --noExportMemory --initialMemory 1';
  let binary;
  const { error, stderr } = await asc.main(
    ['kernel.ts', '-o', 'kernel.wasm', ...flags.split(' '), ...(isNamed ? ['--debug'] : [])],
    {
      readFile: (name) => (name === 'kernel.ts' ? source : null),
      writeFile: (_, bytes) => void (binary = bytes),
      listFiles: () => [],
    },
  );
  if (error || /WARNING/.test(stderr.toString())) throw new Error(stderr.toString());
  return Buffer.from(binary).toString('base64');
}

/** A class through which the host reads and writes a record. A field that is itself a record gives its address. */
function viewOf({ name, fields, size }) {
  const accessors = [...fields].map(([field, { kind, offset }]) => {
    if (kind === 'record') return `get ${field}(): number { return this.at + ${offset}; }`;
    const [array, shift] = { f64: ['f64', 3], bool: ['u8', 0] }[kind] ?? ['i32', 2];
    const element = `this.heap.${array}[(this.at + ${offset}) >> ${shift}]`;
    const [type, read, written] =
      kind === 'bool' ? ['boolean', `${element} !== 0`, '+value'] : ['number', element, 'value'];
    return `get ${field}(): ${type} { return ${read}; } set ${field}(value: ${type}) { ${element} = ${written}; }`;
  });
  return `${name}: class { static size = ${size}; constructor(heap, at) { this.heap = heap; this.at = at; }\n${accessors.join('\n')} }`;
}

/** A record's size and the offsets of its fields, in bytes, for host code that is too hot to go through a view. */
function offsetsOf({ name, fields, size }) {
  const offsets = [...fields].map(([field, { offset }]) => `${field}: ${offset}`);
  return `export const ${name}Layout = { size: ${size}, at: { ${offsets.join(', ')} } };`;
}

function viewTypeOf({ name, fields }) {
  const member = ([field, { kind }]) =>
    `${kind === 'record' ? 'readonly ' : ''}${field}: ${kind === 'bool' ? 'boolean' : 'number'};`;
  return `export interface ${name}View { at: number; ${[...fields].map(member).join(' ')} }`;
}

/**
 * Compiles the functions that `entry` exports. `module` exports both builds as `kernel`, and `types` says what the host
 * can call, must supply, and can see of the records that `entry` exports. `isNamed` keeps names for a profiler.
 */
export async function compile({ entry, paths = {} }, isNamed) {
  const program = check(entry, paths);
  const checker = program.getTypeChecker();
  const layout = new Layout(checker);
  const exported = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => declarationOf(checker, symbol.declarations[0].name));
  const functions = exported.filter(ts.isFunctionDeclaration);
  const records = exported.filter(ts.isInterfaceDeclaration).map(({ name }) => layout.recordOf(name));
  const names = functions.map(({ name }) => name.text);
  const statements = statementsFor(functions, checker);
  const [wasm, script] = [WASM, SCRIPT].map((target) => new RegisterLowering(layout, target));
  const members = (nodes) => nodes.map((node) => `${node.name.text}${script.signature(node)};`).join('\n');

  const module = `${HEADER}// @ts-nocheck
function script($host) {
let $f64, $i32, $u8;
const $min = (a, b) => (b < a ? b : a), $max = (a, b) => (a < b ? b : a);
const $atMost = (i, bound) => +($i32[i] <= bound) | (+($i32[i + 1] <= bound) << 1) | (+($i32[i + 2] <= bound) << 2) | (+($i32[i + 3] <= bound) << 3);
const $atLeast = (i, bound) => 15 ^ $atMost(i, bound - 1);
${script.program(statements)}
return { exports: { ${names} }, attach(heap) { ({ f64: $f64, i32: $i32, u8: $u8 } = heap); } };
}
export const kernel: never = {
script,
wasm: '${await assemble(`${wasm.program(statements)}\nexport { ${names} };`, isNamed)}',
localBytes: ${script.endOfLocals},
views: { ${records.map(viewOf).join(',\n')} },
};
${records.map(offsetsOf).join('\n')}
`;
  const types = `${HEADER}export interface Exports {\n${members(functions)}\n}
export interface Imports {\n${members(statements.filter((node) => ts.isFunctionDeclaration(node) && !node.body && node.name.text !== 'growMemory'))}\n}
${records.map(viewTypeOf).join('\n')}
export interface Views {\n${records.map(({ name }) => `${name}: { size: number; new (heap: object, at: number): ${name}View };`).join('\n')}\n}
`;
  return { module, types };
}
