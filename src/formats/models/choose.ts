// Which parts of a model are solid.
import { nothingSolid } from '../refusals.js';
import type { Selection } from '../selection.js';
import type { Model, Part } from './model.js';

interface Choice {
  chosen: Part[];
  /** What chose them, in words. */
  matched: string[];
}

/** Godot's marks: after `$` anywhere in a name, or after `-` or `_` at its end, before any number such as `.001`. */
const godotMark = (word: string): RegExp => new RegExp(`\\$(${word})(?![a-z])|[-_](${word})[\\d\\s._]*$`, 'i');
const [SOLID_MARK, NO_IMPORT_MARK] = ['(?:conv)?col(?:only)?', 'noimp'].map(godotMark);

function withSuffix(part: Part, allParts: boolean): Part {
  const { path, meshName = '', authored } = part;
  const match = !authored && (SOLID_MARK.exec(path[path.length - 1]) ?? SOLID_MARK.exec(meshName));
  if (!match) return part;
  const suffix = (match[1] ?? match[2]).toLowerCase();
  return { ...part, class: suffix, fit: suffix.startsWith('conv') && !allParts ? 'hull' : undefined };
}

/** The parts that are not hidden, of a model that has `total`. Leaving any out is put into words. */
function visible(parts: Part[], total: number): Choice {
  const chosen = parts.filter((part) => !part.isHidden);
  return { chosen, matched: chosen.length < total ? [`visible meshes (${chosen.length} of ${total} parts)`] : [] };
}

/** With no selector: the colliders and the marked names if the file has any, else all that it shows. */
function byConvention(all: Part[]): Choice {
  const parts = all.filter(({ path }) => !path.some((name) => NO_IMPORT_MARK.test(name)));
  const authored = parts.filter((part) => part.authored);
  const marked = parts.filter((part) => part.class);
  if (authored.length + marked.length === 0) return visible(parts, all.length);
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

export function choose(model: Model, selection: Selection, allParts: boolean): Choice {
  const meshes = model.parts.filter((part) => !part.authored);
  // A model of authored colliders alone has nothing else to check.
  const pool = allParts && meshes.length > 0 ? meshes : model.parts.filter((part) => !part.hasCollider);
  if (pool.length === 0) {
    throw nothingSolid('it has no triangles: only points, lines or empty nodes. Export a mesh.');
  }
  const parts = model.isCad ? pool : pool.map((part) => withSuffix(part, allParts));
  if (selection.isGiven) {
    const chosen = bySelectors(parts, selection);
    if (chosen.length > 0) return { chosen, matched: selection.matched };
    const classes = new Set(parts.flatMap((part) => part.class ?? []));
    const paths = parts.map(({ path }) => path.join('/'));
    throw nothingSolid(selection.whyEmpty(paths, { classes }));
  }
  const found = allParts || model.isCad ? visible(parts, model.parts.length) : byConvention(parts);
  if (found.chosen.length > 0) return found;
  throw nothingSolid('all of its meshes are hidden or marked -noimp. Show some, or choose them with --layer.');
}
