// The mass of a compound, in which what several parts cover counts once.
import { getOrInsert } from '../../core/maps.js';
import { OVERLAPPING } from '../../core/relation.js';
import { estimatePenetration } from '../convex/pair.js';
import { Penetration, setError, setTouchTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { meshMass } from '../mesh/mass-properties.js';
import { Mesh } from '../mesh/mesh.js';
import { compose } from '../shapes/affine.js';
import { Convex } from '../shapes/convex.js';
import { combineMass, mapMass, type MassProperties } from '../shapes/mass-properties.js';
import type { PlacedShape } from '../shapes/shape.js';
import type { Compound } from './compound-geometry.js';
import { CompositeContext } from './context.js';
import { coveredCurve } from './covered-curve.js';
import { coveredPolyhedron } from './covered-polyhedron.js';
import { unionOf } from './union.js';
import { compositeVerdict } from './verdict.js';
import { PieceWalk } from './walk.js';

type Member = Convex | Mesh;

/** For each of a compound's convex pieces and meshes that has volume, the others that overlap it, if any do. */
function findOverlaps(compound: Compound, context: CompositeContext): Map<Member, Member[]> {
  const overlaps = new Map<Member, Member[]>();
  const link = (a: Member, b: Member): void => {
    getOrInsert(overlaps, a, () => []).push(b);
    getOrInsert(overlaps, b, () => []).push(a);
  };
  const [rest, found, walk] = [new Pose(), new Penetration(), new PieceWalk()];
  const { convexes, meshes } = compound;
  convexes.forEach((own, index) => {
    // The convex pieces come first in a walk.
    for (walk.start(own, rest, compound, rest); !own.isThin && walk.next() && walk.b.mesh === null;) {
      const other = walk.b.piece;
      if (walk.b.index >= index || other.isThin) continue;
      setError(own, rest, other, rest, found);
      setTouchTolerance(own, rest, other, rest, found);
      found.maxGap = 0;
      found.maxDepth = found.tolerance;
      estimatePenetration(own, rest, other, rest, context.convex, found);
      if (found.depth > found.tolerance) link(own, other);
    }
  });
  const earlier: Member[] = convexes.filter(({ isThin }) => !isThin);
  for (const own of meshes.filter(({ isSolid }) => isSolid)) {
    for (const other of earlier) {
      if (doAabbsOverlap(own, other) && compositeVerdict(own, rest, other, rest, context) === OVERLAPPING)
        link(own, other);
    }
    earlier.push(own);
  }
  return overlaps;
}

function doAabbsOverlap(a: Member, b: Member): boolean {
  return (
    Math.abs(a.centerX - b.centerX) < a.halfWidth + b.halfWidth &&
    Math.abs(a.centerY - b.centerY) < a.halfHeight + b.halfHeight &&
    Math.abs(a.centerZ - b.centerZ) < a.halfDepth + b.halfDepth
  );
}

/** The parts that are no compounds, at any depth. */
function flatten(parts: readonly PlacedShape[]): PlacedShape[] {
  return parts.flatMap((part) =>
    part.shape.parts.length === 0
      ? part
      : flatten(part.shape.parts).map(({ shape, map }) => ({ shape, map: compose(part.map, map) })),
  );
}

function massOf({ shape, map }: PlacedShape): MassProperties {
  return mapMass(shape.massProperties(), map);
}

function isFlatSided(member: Member): boolean {
  return member instanceof Mesh || member.isPolyhedron;
}

export function compoundMass(parts: readonly PlacedShape[], compound: Compound): MassProperties {
  const context = new CompositeContext();
  const overlaps = findOverlaps(compound, context);
  if (overlaps.size === 0) return combineMass(parts.map(massOf));
  const leaves = flatten(parts);
  const isConvex = ({ shape }: PlacedShape): boolean => shape.geometry instanceof Convex;
  const ordered = [...leaves.filter(isConvex), ...leaves.filter((leaf) => !isConvex(leaf))];
  const members = [...compound.convexes, ...compound.meshes];
  const masses = new Map(members.map((member, i) => [member, massOf(ordered[i])]));

  // Meshes, and the polyhedra that overlap them, are measured as the shells of one mesh.
  const isFused = (own: Member): boolean =>
    isFlatSided(own) &&
    (overlaps.get(own) ?? []).some((other) => isFlatSided(other) && (own instanceof Mesh || other instanceof Mesh));
  const counted = new Set(members.filter(isFused));
  const { convexes, meshes, reach } = compound;
  const union = unionOf(
    { convexes: convexes.filter(isFused), meshes: meshes.filter(isFused), reach },
    context.mesh.locator,
  );
  const terms = union === null ? [] : [meshMass(union.mesh)];

  // Each other part gives up what the earlier ones cover of it. Round ones are last, since that is only estimated for them.
  const rest = [...masses].filter(([member]) => !counted.has(member));
  rest.sort(([a, massA], [b, massB]) => +isFlatSided(b) - +isFlatSided(a) || massB.volume - massA.volume);
  for (const [member, mass] of rest) {
    const covers = (overlaps.get(member) ?? []).filter((other) => counted.has(other));
    terms.push(mass);
    counted.add(member);
    if (covers.length === 0 || member instanceof Mesh) continue;
    if (isFlatSided(member)) terms.push(coveredPolyhedron(member, covers as Convex[], mass));
    else terms.push(...coveredCurve(member, mass, covers, context));
  }
  return combineMass(terms);
}
