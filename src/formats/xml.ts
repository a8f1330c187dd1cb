import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { checkLimit, limitError } from './limits.js';
import { invalid } from './refusals.js';
import { countOf } from './text.js';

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
    throw invalid(`${place}: ${problem}. ${remedy} save it again.`);
  }
}
