import { readBaseline } from '../check/baseline.js';
import { type ClashReport, findClashes, readAssembly } from '../check/index.js';
import { readLength } from '../check/lengths.js';
import { commonRoot } from '../check/patterns.js';
import { OneshadowError } from '../core/errors.js';
import type { Selectors } from '../formats/scene.js';
import { Source } from '../formats/source.js';
import type { Unit } from '../formats/units.js';
import { checkCsv } from './check-csv.js';
import { checkText } from './check-text.js';
import { type Outcome, type Failure, failuresOf } from './outcome.js';
import { print, printJson, withProgress, writeWhole } from './output.js';

export interface CheckOptions {
  clearance?: string;
  tolerance?: string;
  unit?: Unit;
  allow?: string[];
  between?: string[];
  baseline?: string;
  failOn?: Failure[];
  all?: boolean;
  json?: boolean;
  svg?: string;
  csv?: string;
  html?: string;
}

const WRITERS = {
  svg: async (outcome: Outcome) => (await import('./svg/check.js')).checkPicture(outcome),
  csv: checkCsv,
  html: async (outcome: Outcome) => (await import('./html/index.js')).checkHtml(outcome),
};

/** It is checked before the files are read, which may take minutes. */
async function loadBaseline(path: string): Promise<ClashReport> {
  const source = await Source.open(path);
  const report = source.json();
  source.at('', () => readBaseline(report, null));
  return report as ClashReport;
}

/** Returns the exit status. */
export async function check(paths: string[], selectors: Selectors, options: CheckOptions): Promise<number> {
  const { clearance, tolerance, unit, allow, between, failOn = [] } = options;
  if (failOn.includes('clearance') && clearance === undefined) {
    throw new OneshadowError('invalid-argument', '--fail-on clearance needs a distance. Add --clearance D.');
  }
  const baseline = options.baseline === undefined ? undefined : await loadBaseline(options.baseline);
  const assembly = await withProgress('Reading', (onProgress) =>
    readAssembly(paths, { ...selectors, unit, onProgress }),
  );
  const report = await withProgress('Checking', (onProgress) =>
    findClashes(assembly, { clearance, tolerance, allow, between, baseline, onProgress }),
  );
  const colliders = new Map(assembly.colliders.map((collider) => [String(collider.id), collider]));
  const root = report.dimension === 3 ? commonRoot([...colliders.keys()]) : '';
  const distance = readLength('clearance', clearance ?? 0, report.unit);
  const outcome: Outcome = { assembly, report, selectors, clearance: distance, colliders, root };
  const inputs = assembly.inputs.concat(options.baseline ?? []);
  const written: string[] = [];
  for (const [format, write] of Object.entries(WRITERS)) {
    const path = options[format as keyof typeof WRITERS];
    if (path === undefined) continue;
    await writeWhole(path, await write(outcome), inputs);
    written.push(path);
  }
  const failures = failuresOf(outcome, failOn);
  if (options.json) printJson(report);
  else {
    print([
      ...checkText(outcome, options.all ?? false),
      ...(written.length > 0 ? ['', `Wrote ${written.join(', ')}.`] : []),
      ...(failures.length > 0 ? ['', `Failed: ${failures.join(', ')}.`] : []),
    ]);
  }
  return failures.length > 0 ? 1 : 0;
}
