// Paths as files mention them. They are resolved as text, so that disks, servers and callers' readers agree.

const WEB_ADDRESS = /^(https?|file|blob):/i;
const ABSOLUTE = /^([a-z]:)?\//i;

export function isAddress(path: string): boolean {
  return WEB_ADDRESS.test(path);
}

export function fileName(path: string): string {
  return (isAddress(path) ? path.replace(/[?#].*/s, '') : path).split(/[\\/]/).at(-1) as string;
}

/** A path as part of an address, where `#`, `?` and `%` in a name would mean something else. */
function encodePath(path: string): string {
  return path.replace(/[#?%]/g, encodeURIComponent);
}

export function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // An exporter that does not encode leaves names such as "100%.bin".
    return uri;
  }
}

/** The path of a file that the file at `base` mentions. Either may have been saved with backslashes. */
export function resolvePath(base: string, mentioned: string): string {
  const path = mentioned.replaceAll('\\', '/');
  if (isAddress(path)) return path;
  if (isAddress(base)) return new URL(encodePath(path), base).href;
  if (ABSOLUTE.test(path)) return path;
  const steps = base.split(/[\\/]/).slice(0, -1);
  for (const step of path.split('/')) {
    const canClimb = steps.length > 0 && !['', '.', '..'].includes(steps[steps.length - 1]);
    if (step === '..' && canClimb) steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}
