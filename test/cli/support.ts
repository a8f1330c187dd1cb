import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { createProgram } from '../../src/cli/program.js';

/** A folder for one test file, and a way to put scene files in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const scene = (name: string, colliders: object[], dimension = 2) => {
    writeFileSync(join(folder, name), JSON.stringify({ format: 'oneshadow-scene', version: 1, dimension, colliders }));
    return join(folder, name);
  };
  return { folder, scene };
}

/** Runs a command in this process, which is many times quicker than starting one. A refusal rejects. */
export async function run(...words: string[]) {
  let text = '';
  const spy = vi.spyOn(process.stdout, 'write').mockImplementation((chunk) => Boolean((text += chunk)));
  try {
    await createProgram().parseAsync(words, { from: 'user' });
    return { text, status: process.exitCode ?? 0 };
  } finally {
    spy.mockRestore();
    process.exitCode = undefined;
  }
}

export const json = async (...words: string[]) => JSON.parse((await run(...words, '--json')).text);

export const square = (id: string, x: number, more = {}) => ({
  id,
  type: 'box',
  width: 2,
  height: 2,
  position: [x, 0],
  ...more,
});
