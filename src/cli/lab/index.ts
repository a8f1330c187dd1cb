import type { Selectors } from '../../formats/scene.js';
import { print } from '../output.js';
import { SceneFiles } from './scene-files.js';
import { startServer } from './server.js';

/** `oneshadow lab`. It resolves once the server listens, and the server then keeps the process alive. */
export async function lab(file: string | undefined, selectors: Selectors, port: number | undefined): Promise<void> {
  const scene = file === undefined ? null : await SceneFiles.open(file, selectors);
  const address = await startServer(port, scene);
  print([`The lab is at ${address}`, 'Press Ctrl+C to stop it.']);
}
