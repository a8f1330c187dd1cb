import { writeScene } from '../formats/index.js';
import type { Selectors } from '../formats/scene.js';
import { within } from '../formats/source.js';
import { assemble } from './assembly.js';
import { defectLines, describeFiles, MOST_ROWS } from './check-text.js';
import { print, writeWhole } from './output.js';

export async function convert(path: string, selectors: Selectors, output: string): Promise<void> {
  const assembly = await assemble([path], selectors);
  const text = within(path, () => writeScene(assembly.files[0].scene));
  if (output === '-') {
    process.stdout.write(text);
    return;
  }
  writeWhole(output, text, assembly.inputs);
  print([...describeFiles(assembly, selectors), `Wrote ${output}.`, ...defectLines(assembly, MOST_ROWS)]);
}
