// The formats of mechanical and building design.
import { invalid } from '../../refusals.js';
import type { Model } from '../model.js';
import { ExchangeFile } from './exchange-file.js';
import { parseIfc } from './ifc.js';
import { parseStep } from './step.js';

/** STEP or IFC, as the header says. */
function parseExchangeFile(bytes: Uint8Array, fileName: string): Promise<Model> {
  const file = new ExchangeFile(bytes);
  return file.isIfc ? parseIfc(file) : parseStep(file, fileName);
}

export async function parseCad(bytes: Uint8Array, fileName: string, extension: string): Promise<Model> {
  if (extension === '3mf') return (await import('./3mf.js')).parse3mf(bytes);
  if (extension !== 'ifczip') return parseExchangeFile(bytes, fileName);
  const files = [...(await import('./zip.js')).unzip(bytes, /^(?!__MACOSX).*\.ifc$/i).values()];
  if (files.length === 1) return parseExchangeFile(files[0], fileName);
  throw invalid(`its archive holds ${files.length} .ifc files, where IFCZIP has one. Unpack it, and name those.`);
}
