import { readAssembly } from '../check/index.js';
import { writeScene } from '../formats/index.js';
import { within } from '../formats/refusals.js';
import type { Selectors } from '../formats/scene.js';
import { defectLines, describeFiles, MOST_ROWS } from './check-text.js';
import { print, printText, writeWhole } from './output.js';

export async function convert(path: string, selectors: Selectors, output: string): Promise<void> {
  // The result is for a game, so a model's own marks for what collides are obeyed.
  const assembly = await readAssembly([path], { ...selectors, allParts: false });
  const text = within(path, () => writeScene(assembly.files[0].scene));
  if (output === '-') return printText(text);
  await writeWhole(output, text, assembly.inputs);
  print([...describeFiles(assembly, selectors), `Wrote ${output}.`, ...defectLines(assembly.defects, MOST_ROWS)]);
}
