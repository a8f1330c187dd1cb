#!/usr/bin/env node
import { CommanderError } from 'commander';
import { OneshadowError } from '../core/errors.js';
import { writeError } from './output.js';
import { createProgram } from './program.js';
import { plain } from './words.js';

const [BAD_INPUT, OWN_FAULT] = [2, 3];
/** What a shell gives for a program that SIGPIPE ended. */
const BROKEN_PIPE = 141;

/** Says what went wrong, and gives the exit status for it. */
function reportError(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof OneshadowError) {
    console.error(`oneshadow: ${plain(error.message)}`);
    return BAD_INPUT;
  }
  console.error('oneshadow: this is a fault in oneshadow, not in your files. Please report it, with what follows.');
  console.error(error);
  return OWN_FAULT;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had enough, which needs no message.
  process.exit(
    error.code === 'EPIPE' ? process.exitCode || BROKEN_PIPE : reportError(writeError('standard output', error)),
  );
});
process.on('uncaughtException', (error) => process.exit(reportError(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportError(error);
}
