/** For a compound's definition, a way through its parts that does not make an object for each of them at once. */
export const lazyParts = new WeakMap<object, Iterable<unknown> & { length: number }>();

export function partsIn<Part>(definition: { parts: readonly Part[] }): Iterable<Part> & { length: number } {
  return (lazyParts.get(definition) as (Iterable<Part> & { length: number }) | undefined) ?? definition.parts;
}
