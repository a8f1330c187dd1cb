import type { Selectors } from '../../formats/scene.js';
import { print } from '../output.js';
import { SceneFiles } from './scene-files.js';
import { startServer } from './server.js';

/** `oneshadow lab`. It resolves once the server listens, and the server then keeps the process alive. */
export async function lab(file: string | undefined, options: { port?: number } & Selectors): Promise<void> {
  const { port, layers, classes, properties } = options;
  const selectors = Object.fromEntries(
    Object.entries({ layers, classes, properties }).filter(([, names]) => names?.length),
  );
  const scene = file === undefined ? null : await SceneFiles.open(file, selectors);
  const address = await startServer(port, scene);
  print([`The lab is at ${address}`, 'Press Ctrl+C to stop it.']);
}
