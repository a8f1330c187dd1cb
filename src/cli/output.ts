// Standard output, files and the progress bar.
import { accessSync, chmodSync, constants, fstatSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { type Stats, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { OneshadowError } from '../core/errors.js';
import { plain } from './words.js';

const PROBLEMS: Record<string, string> = {
  ENOENT: 'its folder does not exist. Create that first.',
  ENOTDIR: 'its folder does not exist. Create that first.',
  EISDIR: 'it is a folder. Name a file.',
  EACCES: 'there is no permission to write there.',
  ENOSPC: 'the disk is full.',
  EFBIG: 'it would be larger than the system allows.',
};
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const WRITE_BITS = 0o222;
const PROGRESS_MILLISECONDS = 250;
const BAR_WIDTH = 24;

/** A failed system call as a refusal. Any other error is returned as it is. */
export function writeError(target: string, cause: unknown): unknown {
  const { syscall, code = '' } = cause as NodeJS.ErrnoException;
  const problem = PROBLEMS[code] ?? `the system answered ${code}.`;
  return syscall
    ? new OneshadowError('invalid-argument', `${target}: it cannot be written: ${problem}`, { cause })
    : cause;
}

export function printText(text: string): void {
  try {
    // When standard output is a file, `process.stdout` ignores a write that the system cut short.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else process.stdout.write(text);
  } catch (cause) {
    throw writeError('standard output', cause);
  }
}

export function print(lines: string[]): void {
  printText(`${lines.map(plain).join('\n')}\n`);
}

/** JSON with one entry of each list to a line. Controls that JSON leaves alone are escaped too, for a terminal's sake. */
export function printJson(result: object): void {
  const text = (value: unknown): string => plain(JSON.stringify(value));
  const fields = Object.entries(result).filter(([, value]) => value !== undefined);
  const lines = fields.map(([key, value]) => {
    const isList = Array.isArray(value) && value.length > 0;
    return `  "${key}": ${isList ? `[\n    ${value.map(text).join(',\n    ')}\n  ]` : text(value)}`;
  });
  printText(`{\n${lines.join(',\n')}\n}\n`);
}

function checkReplaceable(path: string, existing: Stats, inputs: readonly string[]): void {
  const isSame = (input: string): boolean => {
    const status = statSync(input, { throwIfNoEntry: false });
    return status?.ino === existing.ino && status.dev === existing.dev;
  };
  if (inputs.filter((input) => !input.includes('://')).some(isSame)) {
    throw new OneshadowError('invalid-argument', `${path}: it is one of the files being read. Name another output.`);
  }
  // A rename asks only for the folder's permission, and the superuser is granted any.
  if ((existing.mode & WRITE_BITS) === 0) {
    throw new OneshadowError('invalid-argument', `${path}: it is read-only. Name another output, or make it writable.`);
  }
  accessSync(path, constants.W_OK);
}

/** Writes a draft beside the target, and renames it. A signal that comes meanwhile removes the draft first. */
async function replaceFile(target: string, text: string, mode: number | undefined): Promise<void> {
  const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${process.pid}.tmp`);
  const stop = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  const cleanUp = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    rmSync(draft, { force: true });
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    writeFileSync(draft, text, { mode, flush: true });
    // The umask has trimmed it.
    if (mode !== undefined) chmodSync(draft, mode);
    // Signals are handled when the event loop polls, and it takes two turns to be sure of that.
    await setImmediate();
    await setImmediate();
    renameSync(draft, target);
  } finally {
    cleanUp();
  }
}

/** Writes a file whole or not at all, and never over one of `inputs` or a read-only file. */
export async function writeWhole(path: string, text: string, inputs: readonly string[]): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device cannot be replaced, and a folder is refused here.
    if (existing && !existing.isFile()) return writeFileSync(path, text);
    if (existing) checkReplaceable(path, existing, inputs);
    await replaceFile(existing ? realpathSync(path) : path, text, existing?.mode);
  } catch (cause) {
    throw writeError(path, cause);
  }
}

type Progress = (done: number, total: number) => void;

/** Runs slow work with a progress bar, which shows only on a terminal, and only after a while. */
export async function withProgress<T>(label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  let [last, isShown] = [Date.now(), false];
  try {
    return await work((done, total) => {
      if (!process.stderr.isTTY || Date.now() - last < PROGRESS_MILLISECONDS) return;
      [last, isShown] = [Date.now(), true];
      const bar = '█'.repeat((BAR_WIDTH * done) / (total || 1)).padEnd(BAR_WIDTH, '·');
      process.stderr.write(`\r${label} ${bar} ${done} of ${total}\x1b[K`);
    });
  } finally {
    if (isShown) process.stderr.write('\r\x1b[K');
  }
}
