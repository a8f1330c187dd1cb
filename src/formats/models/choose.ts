// Which parts of a model are solid.
import { OneshadowError } from '../../core/errors.js';
import type { Selection } from '../selection.js';
import type { Model, Part } from './model.js';

/** Godot's marks: after `$` anywhere in a name, or after `-` or `_` at its end, before any number such as `.001`. */
const GODOT_SUFFIX = /\$((?:conv)?col(?:only)?)(?![a-z])|[-_]((?:conv)?col(?:only)?)[\d\s._]*$/i;

function withSuffix(part: Part, allParts: boolean): Part {
  const match = part.authored ? null : GODOT_SUFFIX.exec(part.path[part.path.length - 1]);
  if (!match) return part;
  const suffix = (match[1] ?? match[2]).toLowerCase();
  return { ...part, class: suffix, fit: suffix.startsWith('conv') && !allParts ? 'hull' : undefined };
}

/** With no selector: the colliders and the marked names if the file has any, else all that it shows. */
function byConvention(parts: Part[]): { chosen: Part[]; matched: string[] } {
  const authored = parts.filter((part) => part.authored);
  const marked = parts.filter((part) => part.class);
  const saysWhatIsSolid = marked.length > 0 || authored.some((part) => !part.authored?.sensor);
  const chosen = parts.filter((part) => part.authored || (saysWhatIsSolid ? part.class : !part.isHidden));
  const suffixes = 'names that end in -col, -colonly, -convcol or -convcolonly';
  const matched = [
    ...(authored.length > 0 ? [`authored colliders (${authored.length} of ${parts.length} parts)`] : []),
    ...(marked.length > 0 ? [`${suffixes} (${marked.length} of ${parts.length} parts)`] : []),
  ];
  return { chosen, matched };
}

function bySelectors(parts: Part[], selection: Selection): Part[] {
  return parts.filter(({ path, groups = [], class: kind = '', properties = {} }) => {
    const paths = [path, ...groups.map((group) => [...path.slice(0, -1), group])];
    // Every path is tried, so that each selector that matches is counted as used.
    return paths.filter((layers) => selection.selects({ layers, classes: [kind], properties })).length > 0;
  });
}

export function choose(model: Model, selection: Selection, allParts: boolean): { chosen: Part[]; matched: string[] } {
  const meshes = model.parts.filter((part) => !part.authored);
  // A model of authored colliders alone has nothing else to check.
  const pool = allParts && meshes.length > 0 ? meshes : model.parts.filter((part) => !part.hasCollider);
  if (pool.length === 0) {
    throw new OneshadowError('nothing-solid', 'it has no triangles: only points, lines or empty nodes. Export a mesh.');
  }
  const parts = model.isCad ? pool : pool.map((part) => withSuffix(part, allParts));
  if (selection.isGiven) {
    const chosen = bySelectors(parts, selection);
    if (chosen.length > 0) return { chosen, matched: selection.matched };
    const classes = new Set(parts.flatMap((part) => part.class ?? []));
    throw selection.nothingSolid(
      parts.map(({ path }) => path.join('/')),
      { classes },
    );
  }
  const found =
    allParts || model.isCad ? { chosen: parts.filter((part) => !part.isHidden), matched: [] } : byConvention(parts);
  if (found.chosen.length > 0) return found;
  throw new OneshadowError('nothing-solid', 'all of its meshes are hidden. Show some, or choose them with --layer.');
}
