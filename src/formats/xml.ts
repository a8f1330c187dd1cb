import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { OneshadowError } from '../core/errors.js';
import { checkLimit, limitError } from './limits.js';

function countOf(mark: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

export function elementsOf(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

export function parseXmlRoot(text: string): XmlElement {
  checkLimit('xmlElements', countOf('<', text) - countOf('</', text));
  try {
    return parseXml(text.trimStart()).root as XmlElement;
  } catch (error) {
    // The parser recurses, so endless nesting ends as a stack overflow, which Firefox calls an InternalError.
    if (error instanceof RangeError || (error as Error).name === 'InternalError') throw limitError('syntaxDepth');
    if (!(error instanceof XmlError)) throw error;
    const problem = `it is not valid XML (${error.message.split(' (line')[0].slice(0, 100)})`;
    const remedy = /<\/\w+>\s*$/.test(text.slice(-200)) ? 'Correct it, or' : 'The file seems to be cut short:';
    const place = `line ${error.line}, column ${error.column}`;
    throw new OneshadowError('invalid-file', `${place}: ${problem}. ${remedy} save it again.`);
  }
}
