// The tree of products in a STEP file, as its text gives it. Open CASCADE leaves out what it cannot read without a word.
import { show } from '../../../core/checks.js';
import { getOrInsert, groupBy } from '../../../core/maps.js';
import { unsupported } from '../../refusals.js';
import { checkInstances, type ExchangeFile } from './exchange-file.js';

/** What each entity of a type refers to. */
function linksOf(file: ExchangeFile, type: string): number[][] {
  return Array.from(file.ofType(type), (id) => file.references(id));
}

export function checkAssembly(file: ExchangeFile): void {
  for (const id of file.ofType('DOCUMENT|DOCUMENT_FILE|APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT')) {
    const [, name] = /'([^']*\.ste?p)'/i.exec(file.entity(id)) ?? [];
    if (!name) continue;
    const problem = `it keeps some of its parts in other files, such as ${show(name)}`;
    throw unsupported(`${problem}. Export the assembly as a single file.`);
  }
  const byParent = groupBy(linksOf(file, 'NEXT_ASSEMBLY_USAGE_OCCURRENCE'), ([parent]) => parent);
  checkInstances(byParent.keys(), (id) => byParent.get(id)?.map(([, child]) => child) ?? []);
}

/** How many solids a checked assembly has, counting every instance of a product. One in no product counts once. */
export function countSolids(file: ExchangeFile): number {
  const byChild = groupBy(linksOf(file, 'NEXT_ASSEMBLY_USAGE_OCCURRENCE'), ([, child]) => child);
  const known = new Map<number, number>();
  const instancesOf = (product: number): number =>
    getOrInsert(
      known,
      product,
      () => byChild.get(product)?.reduce((sum, [parent]) => sum + instancesOf(parent), 0) ?? 1,
    );
  // A relationship with a third reference places a child. One without joins two representations of the same product.
  const joins = linksOf(file, 'SHAPE_REPRESENTATION_RELATIONSHIP').filter((link) => link.length === 2);
  const joined = groupBy([...joins, ...joins.map((link) => link.toReversed())], ([from]) => from);
  const counts = new Map(Array.from(file.ofType('MANIFOLD_SOLID_BREP|BREP_WITH_VOIDS'), (id) => [id, 1]));
  for (const [definition, shape] of linksOf(file, 'SHAPE_DEFINITION_REPRESENTATION')) {
    const instances = instancesOf(file.references(definition)[0]);
    const shapes = [shape, ...(joined.get(shape) ?? []).map(([, to]) => to)];
    for (const item of shapes.flatMap((id) => file.references(id))) {
      if (instances > (counts.get(item) ?? Infinity)) counts.set(item, instances);
    }
  }
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
