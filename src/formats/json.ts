import { checkLimit } from './limits.js';
import { invalid } from './refusals.js';
import { lineAt } from './text.js';

const QUOTE = 34;
/** The codes of square brackets. A brace differs from its bracket in one bit. */
const [OPEN, CLOSE, BRACE_BIT] = [91, 93, 32];
const SCALAR = /true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;

/** The index of the quote that closes the string opened at `start`, or the end of the text. */
function closingQuote(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return Math.min(at, text.length);
}

function checkLimits(text: string): void {
  let [depth, containers] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const mark = text.charCodeAt(at);
    if (mark === QUOTE) at = closingQuote(text, at);
    else if ((mark & ~BRACE_BIT) === CLOSE) depth--;
    else if ((mark & ~BRACE_BIT) === OPEN) {
      checkLimit('syntaxDepth', ++depth);
      checkLimit('jsonContainers', ++containers);
    }
  }
}

function isString(token: string): boolean {
  try {
    return typeof JSON.parse(token) === 'string';
  } catch {
    return false;
  }
}

/** The index of the first token that is out of place. Engines give no place for some faults, such as a NaN. */
function findFault(text: string): number {
  const closers: string[] = [];
  let wanted: 'value' | 'key' | ':' | ',' = 'value';
  let mayClose = false;
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (' \t\r\n'.includes(mark)) continue;
    if (mayClose && mark === closers.at(-1)) {
      closers.pop();
      wanted = ',';
    } else if (wanted === ',' || wanted === ':') {
      if (mark !== wanted || closers.length === 0) return at;
      wanted = mark === ',' && closers.at(-1) === '}' ? 'key' : 'value';
    } else if (mark === '"') {
      const end = closingQuote(text, at);
      if (end < text.length && !isString(text.slice(at, end + 1))) return at;
      at = end;
      wanted = wanted === 'key' ? ':' : ',';
    } else if (wanted === 'key') return at;
    else if (mark === '{' || mark === '[') {
      closers.push(mark === '{' ? '}' : ']');
      wanted = mark === '{' ? 'key' : 'value';
    } else {
      SCALAR.lastIndex = at;
      if (!SCALAR.test(text)) return at;
      at = SCALAR.lastIndex - 1;
      wanted = ',';
    }
    mayClose = wanted === ',' || mark === '{' || mark === '[';
  }
  return text.length;
}

/** `JSON.parse`, with limits on nesting and size, and a refusal that names the line and the column. */
export function parseJson(text: string): unknown {
  checkLimits(text);
  try {
    return JSON.parse(text);
  } catch {
    const at = findFault(text);
    const found = /^([^\s,:[\]{}]{1,30}|.)/s.exec(text.slice(at, at + 30))?.[0];
    const problem = found
      ? `${JSON.stringify(found)} is not valid JSON here. Correct it, or save the file again.`
      : 'the JSON stops before it is complete. The file was cut short: save or copy it again.';
    throw invalid(`line ${lineAt(text, at)}, column ${at - text.slice(0, at).lastIndexOf('\n')}: ${problem}`);
  }
}
