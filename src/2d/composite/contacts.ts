import type { Collider } from '../collider.js';
import { collidePieces } from './verdict.js';
import { PieceWalk } from './walk.js';
import { push } from '../convex/separation.js';
import { Clipper } from '../convex/manifold.js';
import { Cover } from './internal-edges.js';
import { Patch, type Side } from '../convex/patch.js';

/** Collects the patches of pairs of colliders, and takes the points from those that lie on seams. */
export abstract class PatchFinder {
  /** The first `count` are in use. */
  readonly patches: Patch[] = [];
  count = 0;
  /** Pieces that are farther apart than this are passed over. */
  reach = NaN;
  protected readonly clipper = new Clipper();
  protected readonly cover = new Cover();
  private readonly walk = new PieceWalk();

  /** Fills a patch whose sides are set. False if its pieces are not near each other. */
  protected abstract fill(patch: Patch): boolean;

  protected collect(a: Collider, b: Collider): void {
    if (a.convex !== null && b.convex !== null) return this.visit(a, 0, b, 0);
    const { walk } = this;
    walk.start(a.geometry, a.pose, b.geometry, b.pose).reach = this.reach;
    while (walk.next()) this.visit(a, walk.pieceA, b, walk.pieceB);
  }

  /** Moves or empties the patches that other pieces cover. If that would leave none, returns the foremost as it was. */
  protected hideSeams(): Patch | null {
    const { patches, count, clipper } = this;
    if (count < 2) return null;
    let foremost: Patch | null = null;
    for (let i = 0; i < count; i++) {
      if (patches[i].count > 0 && (foremost === null || patches[i].outranks(foremost))) foremost = patches[i];
    }
    if (foremost === null) return null;
    const { x, y } = foremost;
    let isAnyLeft = false;
    for (let i = 0; i < count; i++) {
      const patch = patches[i];
      const side = patch.count > 0 ? this.hiddenSide(patch) : null;
      if (side !== null && !this.expose(patch, side, foremost)) patch.count = 0;
      isAnyLeft ||= patch.count > 0;
    }
    if (isAnyLeft) return null;
    foremost.x = x;
    foremost.y = y;
    clipper.clip(foremost);
    if (foremost.count === 0) clipper.pinch(foremost);
    return foremost;
  }

  /** For shapes so deep in each other that they meet only on cuts: makes a patch the push that frees them whole. */
  protected unbury(patch: Patch, a: Collider, b: Collider): void {
    if (patch.time > 0 || !collidePieces(a.geometry, a.pose, b.geometry, b.pose)) return;
    patch.x = push.x;
    patch.y = push.y;
    patch.depth = patch.points[0].depth = push.depth;
    patch.count = 1;
  }

  private hiddenSide(patch: Patch): Side | null {
    const { patches, count, cover } = this;
    return cover.hides(patch, true, patches, count)
      ? patch.a
      : cover.hides(patch, false, patches, count)
        ? patch.b
        : null;
  }

  /** Beside a covered feature there may be a face in the open: the top of the next tile, or the foot of a wall. */
  private expose(patch: Patch, side: Side, foremost: Patch): boolean {
    const { count } = side.piece;
    const before = this.clipper.nearestFace(patch, side) + count - 1;
    for (let i = 0; i < 3 && count > 1 && !patch.isOneWay; i++) {
      if (this.clipper.clipTo(patch, side, (before + i) % count, foremost) && !this.hiddenSide(patch)) return true;
    }
    return false;
  }

  private visit(a: Collider, pieceA: number, b: Collider, pieceB: number): void {
    if (this.count === this.patches.length) this.patches.push(new Patch());
    const patch = this.patches[this.count];
    patch.a.set(a.geometry.piece(pieceA), pieceA, a.pose);
    patch.b.set(b.geometry.piece(pieceB), pieceB, b.pose);
    patch.time = 0;
    if (this.fill(patch)) this.count++;
  }
}
