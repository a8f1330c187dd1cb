// What the WebAssembly decoders share. Each is loaded when a file first needs it.
import { OneshadowError } from '../../core/errors.js';

export async function loadDecoder<T>(method: string, loader: () => Promise<T>): Promise<T> {
  try {
    return await loader();
  } catch (cause) {
    const problem = `the ${method} decoder did not load (${String(cause)}). Export the model without compression.`;
    throw new OneshadowError('unsupported', problem, { cause });
  }
}

export async function fetchFile(address: URL): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address.href} answered ${response.status}`);
  return response;
}

/** The global `name` of a script that is no module. A module worker has no other way to run one. */
export async function importScript<Value>(script: URL, name: string): Promise<Value> {
  const text = await (await fetchFile(script)).text();
  const address = URL.createObjectURL(new Blob([text, `\nexport default ${name};`], { type: 'text/javascript' }));
  try {
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ address)).default;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Node's `require`, or undefined in a browser. It is asked for at run time, so that no bundler follows it. */
export function nodeRequire(): NodeJS.Require | undefined {
  return globalThis.process?.getBuiltinModule?.('node:module').createRequire(import.meta.url);
}
