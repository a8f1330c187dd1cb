import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { OneshadowError } from '../core/errors.js';
import { plain } from './words.js';

const PROBLEMS: Record<string, string> = {
  ENOENT: 'its folder does not exist. Create that first.',
  ENOTDIR: 'its folder does not exist. Create that first.',
  EISDIR: 'it is a folder. Name a file.',
  EACCES: 'there is no permission to write there.',
  ENOSPC: 'the disk is full.',
};
const PROGRESS_MILLISECONDS = 250;

export function print(lines: string[]): void {
  process.stdout.write(`${lines.map(plain).join('\n')}\n`);
}

/** JSON with one entry of each list to a line. Controls that JSON leaves alone are escaped too, for a terminal's sake. */
export function printJson(result: Record<string, unknown>): void {
  const text = (value: unknown): string => plain(JSON.stringify(value));
  const fields = Object.entries(result).filter(([, value]) => value !== undefined);
  const lines = fields.map(([key, value]) => {
    const isList = Array.isArray(value) && value.length > 0;
    return `  "${key}": ${isList ? `[\n    ${value.map(text).join(',\n    ')}\n  ]` : text(value)}`;
  });
  process.stdout.write(`{\n${lines.join(',\n')}\n}\n`);
}

function replaceFile(path: string, text: string, inputs: readonly string[]): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device cannot be replaced, and a folder is refused here.
  if (existing && !existing.isFile()) return writeFileSync(path, text);
  const target = existing ? realpathSync(path) : path;
  const isSame = (input: string): boolean => {
    const status = statSync(input, { throwIfNoEntry: false });
    return status?.ino === existing?.ino && status?.dev === existing?.dev;
  };
  if (existing && inputs.filter((input) => !input.includes('://')).some(isSame)) {
    throw new OneshadowError('invalid-argument', `${path}: it is one of the files being read. Name another output.`);
  }
  const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${process.pid}.tmp`);
  try {
    writeFileSync(draft, text, { flush: true });
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes a file whole or not at all, and never over one of `inputs`. */
export function writeWhole(path: string, text: string, inputs: readonly string[]): void {
  try {
    replaceFile(path, text, inputs);
  } catch (cause) {
    const { syscall, code = '' } = cause as NodeJS.ErrnoException;
    if (!syscall) throw cause;
    const problem = PROBLEMS[code] ?? `the system answered ${code}.`;
    throw new OneshadowError('invalid-argument', `${path}: it cannot be written: ${problem}`, { cause });
  }
}

/** Runs slow work, which may report how far it is. That shows only on a terminal, and only after a while. */
export function withProgress<T>(label: string, work: (progress: (done: number, total: number) => void) => T): T {
  let [last, isShown] = [Date.now(), false];
  try {
    return work((done, total) => {
      if (!process.stderr.isTTY || Date.now() - last < PROGRESS_MILLISECONDS) return;
      [last, isShown] = [Date.now(), true];
      process.stderr.write(`\r${label} ${done} of ${total}\x1b[K`);
    });
  } finally {
    if (isShown) process.stderr.write('\r\x1b[K');
  }
}
