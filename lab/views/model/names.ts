// Short names for the parts of a model, whose ids are paths through its tree.

type Named = { id: string; name: string };

/** A name may have a slash of its own. A step that is a bare number, such as a primitive's, stays with the one before. */
function stepsOf({ id, name }: Named): string[] {
  if (name === '' || !`/${id}`.endsWith(`/${name}`)) return id.split(/\/(?!\d+$)/);
  return [...id.slice(0, -name.length).split('/').slice(0, -1), name];
}

/** For each part, the shortest end of its path that no other shares. */
export function shortNames(parts: Named[]): string[] {
  const endings = parts.map((part) => stepsOf(part).map((_, i, steps) => steps.slice(-1 - i).join('/')));
  const uses = new Map<string, number>();
  for (const ending of endings.flat()) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return endings.map((own, i) => own.find((ending) => uses.get(ending) === 1) ?? parts[i].id);
}

/** A part's own name without the number that editors add to copies: `Bolt.003`, `bolt_2`, `bolt~2`, `bolt (2)`. */
export function kindOf(part: Named): string {
  const name = part.name || (stepsOf(part).at(-1) ?? '');
  return name.replace(/([ ._#~:/-]\d+| ?[(<[]\d+[)>\]]|(?<=\p{L}{3})\d+){1,3}$/u, '') || name;
}
