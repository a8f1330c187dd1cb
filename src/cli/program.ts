// The commands and their options. Each command's code is loaded when it runs.
import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { parseLength } from '../check/lengths.js';
import { isCoordinate } from '../core/checks.js';
import type { Selectors } from '../formats/scene.js';
import { UNITS } from '../formats/units.js';
import type { CheckOptions } from './check.js';
import type { ExplainOptions } from './explain.js';
import type { Failure } from './outcome.js';
import { plain } from './words.js';

type SelectorOptions = Partial<Record<'layer' | 'class' | 'property', string[]>>;

const FAILURES = ['overlap', 'defect', 'clearance'];
const EPILOGUE = `
Files: scene files, Tiled maps, LDtk projects, PhysicsEditor bodies, STEP, IFC, 3MF, glTF, GLB, OBJ, STL and PLY.

Examples:
  oneshadow check level.tmx --svg level.svg
  oneshadow check level.tmx --layer Walls --fail-on overlap --fail-on defect
  oneshadow check gearbox.step --allow 'screw*,housing' --html clashes.html
  oneshadow explain scene.json hero crate
  oneshadow convert level.ldtk -o level.json
  oneshadow lab level.tmx

Exit status: 0; 1 if --fail-on matched; 2 for bad input or usage; 3 for a fault in oneshadow.`;

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** It stays text, since the scene's unit is not known yet. */
function parseDistance(text: string): string {
  if (isCoordinate(parseLength(text)?.value)) return text;
  throw new InvalidArgumentError(`Give a distance of zero or more, such as 0.5 or 2mm. Units are ${UNITS.join(', ')}.`);
}

function parsePath(text: string): string {
  if (text !== '' && !text.startsWith('--')) return text;
  throw new InvalidArgumentError('Give the name of a file.');
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

function parseFailures(text: string, earlier: Failure[] = []): Failure[] {
  const kinds = text.split(',');
  if (kinds.every((kind) => FAILURES.includes(kind))) return [...earlier, ...(kinds as Failure[])];
  throw new InvalidArgumentError('Give overlap, defect or clearance.');
}

function withSelectors(command: Command): Command {
  return command
    .option('--layer <name>', 'read this layer or group as solid (repeatable)', collect)
    .option('--class <name>', 'read what has this class as solid (repeatable)', collect)
    .option('--property <name[=value]>', 'read what has this property as solid (repeatable)', collect);
}

/** Only the lists that were given. */
function selectorsOf({ layer: layers, class: classes, property: properties }: SelectorOptions): Selectors {
  return { ...(layers && { layers }), ...(classes && { classes }), ...(properties && { properties }) };
}

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('oneshadow')
    .description('Says which shapes of a level, a model or a scene file meet, how deep, and why.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .showHelpAfterError('Add --help for the commands and their options.')
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(plain).join('\n')) })
    .exitOverride();

  withSelectors(program.command('check'))
    .description('list the pairs that meet, deepest first, and the defects')
    .argument('<file...>', 'files to take as one scene')
    .option('--clearance <distance>', 'also list the pairs that are nearer than this', parseDistance)
    .option('--tolerance <distance>', 'count overlaps no deeper than this as touching', parseDistance)
    .addOption(new Option('--unit <unit>', 'the unit of the report, and of any file that states none').choices(UNITS))
    .option('--allow <pattern,pattern>', 'let the pairs that match fail nothing (repeatable)', collect)
    .option('--between <pattern,pattern>', 'check only the pairs that match (repeatable)', collect)
    .option('--baseline <report.json>', 'let what is in this earlier --json, and no worse, fail nothing', parsePath)
    .option('--fail-on <overlap|defect|clearance>', 'exit with status 1 if there is one (repeatable)', parseFailures)
    .option('--all', 'list every row, however many there are')
    .option('--json', 'print the result as JSON')
    .option('--svg <file>', 'draw the scene and what was found', parsePath)
    .option('--html <file>', 'write the report as one page, with a view of each clash', parsePath)
    .option('--csv <file>', 'write the report for a spreadsheet', parsePath)
    .action(async (files: string[], options: SelectorOptions & CheckOptions) => {
      process.exitCode = await (await import('./check.js')).check(files, selectorsOf(options), options);
    });

  withSelectors(program.command('explain'))
    .description('show why two colliders do or do not meet: their shadows on every axis')
    .argument('<file>', 'the file that holds them')
    .argument('<a>', "a collider's id")
    .argument('<b>', "another collider's id")
    .option('--all', 'list every axis, however many there are')
    .option('--json', 'print the ledger as JSON')
    .option('--svg <file>', 'draw the pair and its ledger', parsePath)
    .action(async (file: string, a: string, b: string, options: SelectorOptions & ExplainOptions) => {
      await (await import('./explain.js')).explain(file, [a, b], selectorsOf(options), options);
    });

  withSelectors(program.command('convert'))
    .description('write what is solid in a file as a scene file')
    .argument('<file>', 'a level, a model or a scene file')
    .requiredOption('-o, --output <file>', 'the scene file to write, or - for standard output', parsePath)
    .action(async (file: string, options: SelectorOptions & { output: string }) => {
      await (await import('./convert.js')).convert(file, selectorsOf(options), options.output);
    });

  withSelectors(program.command('lab'))
    .description('serve the browser lab on 127.0.0.1')
    .argument('[file]', 'a level, a model or a scene file to open in it')
    .option('--port <number>', 'the port, or 0 for any that is free', parsePort)
    .action(async (file: string | undefined, options: SelectorOptions & { port?: number }) => {
      await (await import('./lab/index.js')).lab(file, selectorsOf(options), options.port);
    });

  return program;
}
