// Tiled's XML, put into the form of its JSON so that one reader serves both. Numbers stay text until they are read.
import type { XmlElement } from '@rgrove/parse-xml';
import type { Raw } from '../fields.js';
import { checkLimit } from '../limits.js';
import { elementsOf, parseXmlRoot } from '../xml.js';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

function propertyOf(element: XmlElement): Raw {
  const { name, type, propertytype, value = element.text } = element.attributes;
  if (type === 'list') return { name, type, value: elementsOf(element, 'item').map(propertyOf) };
  if (type !== 'class') return { name, type, value };
  const members = elementsOf(element, 'properties').flatMap((list) => elementsOf(list, 'property'));
  return { name, type, propertytype, members: members.map(propertyOf) };
}

function cellsOf(element: XmlElement, encoding: string | undefined): unknown {
  return encoding ? element.text : elementsOf(element, 'tile').map(({ attributes }) => attributes.gid ?? 0);
}

function addData(layer: Raw, data: XmlElement): void {
  const { encoding, compression } = data.attributes;
  const chunks = elementsOf(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk, encoding) }));
  Object.assign(layer, { encoding, compression }, chunks.length > 0 ? { chunks } : { data: cellsOf(data, encoding) });
}

function convert(element: XmlElement, depth: number): Raw {
  checkLimit('syntaxDepth', depth);
  const raw: Raw = { ...element.attributes };
  const lists: Record<string, Raw[]> = {};
  const append = (key: string, item: Raw): unknown => (lists[key] ??= []).push(item);
  for (const child of elementsOf(element)) {
    const { name, attributes } = child;
    if (name === 'properties') raw.properties = elementsOf(child, 'property').map(propertyOf);
    else if (name === 'data') addData(raw, child);
    else if (name === 'polygon' || name === 'polyline') raw[name] = attributes.points || [];
    else if (['ellipse', 'capsule', 'point', 'text'].includes(name)) raw[name] = true;
    else if (name === 'tileoffset' || name === 'grid') raw[name] = { ...attributes };
    else if (name === 'image') {
      Object.assign(raw, {
        image: attributes.source ?? '',
        imagewidth: attributes.width,
        imageheight: attributes.height,
      });
    } else if (element.name === 'template' || (element.name === 'tile' && name === 'objectgroup')) {
      raw[name] = convert(child, depth + 1);
    } else if (LAYER_TYPES.has(name)) append('layers', { ...convert(child, depth + 1), type: LAYER_TYPES.get(name) });
    else if (['tileset', 'tile', 'object'].includes(name)) append(`${name}s`, convert(child, depth + 1));
  }
  return Object.assign(raw, lists);
}

/** The root element, with its name as `type`. */
export function parseTiledXml(text: string): Raw {
  const root = parseXmlRoot(text);
  return { ...convert(root, 0), type: root.name };
}
