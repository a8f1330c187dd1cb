// The nearest free place for a character that is inside solids, where no exact push gives it.
import { MinHeap } from '../core/heap.js';
import type { AnyCollider } from '../world/any-collider.js';
import { Vec } from '../world/vec.js';
import type { Piece } from './binding.js';
import { findClearance, freeShare } from './clearance.js';
import type { MoveContext } from './move-context.js';
import { isSolid } from './shape-caster.js';
import { slide } from './slide.js';

/** A squeezed character looks this many of its sizes for a way round other solids, before it goes through one. */
const LONGEST_DETOUR = 16;
/** A pocket is looked for if it would shorten the way out by this share. */
const WORTHWHILE = 1 / 32;
/** A cell with a radius under this share of the character's size, or of the way out, is not divided again. */
const FINEST_CELL = 1 / 64;
/** Cells go nearest first, so only a character that is buried many sizes deep comes to the last of these. */
const MOST_CELLS = 100_000;

/** @internal Rays find some way out, and an octree over all nearer places then finds any pocket that they passed. */
export class ExitSearch<C extends AnyCollider> {
  private readonly start = new Vec();
  private readonly best = new Vec();
  private leastCost = Infinity;
  /** A solid mesh that holds the character's middle may be a room, so its inside is free. */
  private readonly rooms: C[];
  /** In a room, a way against this counts double: neither its floor nor the top of a rock is to be sunk through. */
  private readonly up = new Vec();
  private readonly way = new Vec();

  /** `deepest` is the deepest piece's own push. If `isConfined`, the way crosses no solid that the character is not in. */
  constructor(
    private readonly context: MoveContext<C>,
    private readonly deepest: Vec,
    private readonly isConfined: boolean,
  ) {
    const { caster, up, skin } = context;
    this.start.set(caster.position);
    // One who is on a floor is above it.
    if (up !== null) caster.position.add(up, skin);
    this.rooms = caster.enclosingColliders();
    if (up !== null && this.rooms.some(isSolid)) this.up.set(up);
  }

  /** Moves the character out. False if it is confined and has no way. */
  run(): boolean {
    const { caster, binding } = this.context;
    this.castRays();
    const isFound = this.leastCost < Infinity;
    if (isFound && binding.findPush === undefined) this.searchCells();
    caster.position.set(isFound ? this.best : this.start);
    return isFound;
  }

  private costOf(exit: Vec): number {
    const way = this.way.set(exit).add(this.start, -1);
    return way.length() + Math.max(-way.dot(this.up), 0);
  }

  /** One solid's push may lead into its neighbour, so each ray marches through all of them. */
  private castRays(): void {
    const { context, deepest, isConfined } = this;
    const { caster, size, skin, up } = context;
    const rays = [deepest, up].filter((ray) => ray !== null).concat(latticeDirections(context.binding.dimension));
    const depth = deepest.length();
    const way = new Vec();
    for (let limit = Math.max(4 * depth, size / 4) + skin; ; limit *= 4) {
      for (const ray of rays) {
        caster.position.set(this.start);
        way.set(ray, Math.min(limit, 2 * this.leastCost) / ray.length());
        if (isConfined) way.set(way, freeShare(context, way));
        if (!this.marchOut(way)) continue;
        // No way out is shorter than the deepest piece's own.
        if (ray === deepest && this.costOf(caster.position) < depth + context.slack) return this.keep();
        this.slideBack();
        this.keep();
      }
      if (2 * this.leastCost <= limit || (isConfined && limit > LONGEST_DETOUR * size)) return;
    }
  }

  /** Moves the character along a way to the first free place. False if the way ends first. */
  private marchOut(way: Vec): boolean {
    const { caster, noise, skin, size } = this.context;
    const { position } = caster;
    const direction = new Vec().set(way, 1 / way.length());
    const end = new Vec().set(position).add(way);
    const back = new Vec();
    for (let left; (left = direction.span(position, end)) >= 0;) {
      const piece = caster.findNearest();
      if (piece === null || piece.gap >= -4 * noise) {
        if (!this.isEnclosed()) return true;
        if (!caster.cast(back.set(direction, left))) break;
        position.add(back, caster.time).add(direction, skin + size / 64);
        continue;
      }
      // Go well past the piece, and come back to where it is touched.
      let length = -piece.gap;
      while (caster.measure(piece, back.set(position).add(direction, length)) < -noise) length *= 2;
      position.set(back);
      if (caster.meets(piece, back.set(direction, -length), 0, 1)) position.add(back, caster.time);
      // On a huge piece, rounding may have brought it back too far.
      if (caster.measure(piece, position) < -4 * noise) position.add(direction, this.context.slack);
    }
    return false;
  }

  /** Branch and bound over cubes of places, nearest first. One is dropped once a solid is known to cover all of it. */
  private searchCells(): void {
    const { context, start } = this;
    const { position } = context.caster;
    const cells = new MinHeap(4);
    const { entry } = cells;
    const center = new Vec();
    // The cost changes by at most this for each unit of distance.
    const slope = 1 + this.up.length();
    const depth = this.deepest.length();
    entry.set([depth, start.x, start.y, start.z, this.leastCost]);
    cells.push();
    for (let count = 0; count < MOST_CELLS && cells.pop() && entry[0] < (1 - WORTHWHILE) * this.leastCost; count++) {
      const half = entry[4] / 2;
      const radius = Math.sqrt(3) * entry[4];
      position.set(center.load(entry, 1));
      if (this.isCovered(radius)) continue;
      const isFinest = radius < FINEST_CELL * Math.min(context.size, this.leastCost);
      if (!this.tryPocket(isFinest ? 2 * radius : 0)) return;
      for (let corner = 0; corner < 8 && !isFinest; corner++) {
        position.assign(corner & 1 ? half : -half, corner & 2 ? half : -half, corner & 4 ? half : -half).add(center);
        entry[0] = Math.max(this.costOf(position) - (slope * radius) / 2, 0);
        position.store(entry, 1);
        entry[4] = half;
        if (entry[0] < (1 - WORTHWHILE) * this.leastCost) cells.push();
      }
    }
  }

  /** Whether the character would be in a solid at every place within a distance. */
  private isCovered(distance: number): boolean {
    const { caster } = this.context;
    const nearest = caster.findNearest();
    if (nearest !== null && -nearest.gap > distance) return true;
    const isFar = (piece: Piece<C>): boolean => caster.measure(piece, caster.position) > distance;
    return nearest === null && this.isEnclosed() && caster.solidsWithin(distance).every(isFar);
  }

  /** Takes a free place within a distance of the character, if there is one. False if that is behind another solid. */
  private tryPocket(distance: number): boolean {
    const { context, start } = this;
    const { caster } = context;
    const { position } = caster;
    const isFree = (caster.findNearest()?.gap ?? 0) >= 0;
    const place = isFree ? position : distance > 0 ? findClearance(context, 0, distance) : null;
    if (place === null) return true;
    position.set(place);
    if (this.isEnclosed()) return true;
    this.slideBack();
    if (!this.isBetter()) return true;
    if (this.isConfined) {
      const way = new Vec().set(position).add(start, -1);
      position.set(start);
      if ((1 - freeShare(context, way)) * way.length() > context.slack) return false;
      position.add(way);
    }
    this.keep();
    return true;
  }

  /** Whether the character's middle is in a solid mesh that is not its room. */
  private isEnclosed(): boolean {
    return this.context.caster.enclosingColliders().some((other) => isSolid(other) && !this.rooms.includes(other));
  }

  /** From a free place, goes as near to the start as sliding will take it. */
  private slideBack(): void {
    const { context, start, way } = this;
    const { caster } = context;
    for (let slides = 0; slides < 3; slides++) {
      caster.findNearest();
      caster.passes = (collider) => !isSolid(collider);
      slide(context, way.set(start).add(caster.position, -1), false);
      caster.passes = null;
    }
  }

  private isBetter(): boolean {
    return this.costOf(this.context.caster.position) <= this.leastCost - 2 * this.context.skin;
  }

  /** Makes the character's place the best, if it is better. */
  private keep(): void {
    if (!this.isBetter()) return;
    this.leastCost = this.costOf(this.best.set(this.context.caster.position));
  }
}

/** Directions all round: to the nearby points of a lattice. */
function latticeDirections(dimension: number): Vec[] {
  const steps = dimension === 2 ? [0, 1, -1, 2, -2] : [0, 1, -1];
  const layers = dimension === 2 ? [0] : steps;
  return layers.flatMap((z) => steps.flatMap((y) => steps.map((x) => Object.assign(new Vec(), { x, y, z })))).slice(1);
}
