// The optional packages that read STEP and IFC. They are large and have licences of their own, so they are never
// imported by name: a bundler would copy them into every program that reads a scene, or fail where they are missing.
import { OneshadowError } from '../../../core/errors.js';
import { nodeRequire } from '../decoders.js';

/** The version that each was tested with, and the files that a browser needs: its script, then its WebAssembly. */
export const PEERS = Object.freeze({
  'occt-import-js': { version: '0.0.23', files: ['dist/occt-import-js.js', 'dist/occt-import-js.wasm'] },
  'web-ifc': { version: '0.0.78', files: ['web-ifc-api.js', 'web-ifc.wasm'] },
} as const);

type Peer = keyof typeof PEERS;

/** In Node `fromModule` gets the package. In a browser `fromFiles` gets its files' addresses, beside this script. */
export async function loadPeer<Module, Loaded>(
  name: Peer,
  format: string,
  fromModule: (module: Module) => Promise<Loaded>,
  fromFiles: (script: URL, wasm: URL) => Promise<Loaded>,
): Promise<Loaded> {
  const { version, files } = PEERS[name];
  const here = import.meta.url;
  const requireHere = nodeRequire();
  try {
    if (requireHere) return await fromModule(requireHere(name));
    return await fromFiles(new URL(`${name}/${files[0]}`, here), new URL(`${name}/${files[1]}`, here));
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException)?.code === 'MODULE_NOT_FOUND';
    const state = isMissing ? 'is not installed' : `did not load (${String(cause)})`;
    const problem = `reading ${format} needs the package ${name}, which ${state}`;
    const remedy = `Install it where oneshadow is: npm install ${name}@${version}`;
    throw new OneshadowError('unsupported', `${problem}. ${remedy}`, { cause });
  }
}
