// The zip archives of 3MF and IFCZIP.
import { unzipSync, ZipPassThrough } from 'fflate';
import { show } from '../../../core/checks.js';
import { OneshadowError } from '../../../core/errors.js';
import { checkLimit, Totals } from '../../limits.js';
import { damaged } from '../../refusals.js';

const DIRECTORY_ENTRY = 0x02014b50;
const [CRC_AT, ENTRY_BYTES] = [16, 46];

/** fflate neither checks nor tells the CRCs that an archive's directory lists. */
function listedCrcs(bytes: Uint8Array, entries: number): Set<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const crcs: number[] = [];
  for (let at = bytes.length - ENTRY_BYTES; at >= 0 && crcs.length < entries; at--) {
    if (view.getUint32(at, true) === DIRECTORY_ENTRY) crcs.push(view.getInt32(at + CRC_AT, true));
  }
  return new Set(crcs);
}

function crcOf(content: Uint8Array): number {
  const stream = new ZipPassThrough('');
  stream.ondata = () => undefined;
  stream.push(content, true);
  return stream.crc | 0;
}

/** The entries whose names match, by their names in lower case. Nothing inflates past its declared size. */
export function unzip(bytes: Uint8Array, wanted: RegExp): Map<string, Uint8Array> {
  const totals = new Totals();
  let entries = 0;
  let files;
  try {
    // All the declared sizes are checked before anything is inflated.
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        checkLimit('listEntries', ++entries);
        if (wanted.test(name)) totals.add('unzippedBytes', originalSize);
        return false;
      },
    });
    files = unzipSync(bytes, { filter: ({ name }) => wanted.test(name) });
  } catch (cause) {
    if (cause instanceof OneshadowError) throw cause;
    const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
    throw damaged(isZip ? 'its zip archive is cut short, damaged or encrypted' : 'it is not a zip archive', cause);
  }
  const crcs = listedCrcs(bytes, entries);
  for (const [name, content] of Object.entries(files)) {
    if (crcs.has(crcOf(content))) continue;
    throw damaged(`${show(name)} in its archive is damaged, or is not of its declared size`);
  }
  return new Map(Object.entries(files).map(([name, content]) => [name.replaceAll('\\', '/').toLowerCase(), content]));
}
