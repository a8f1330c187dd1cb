import type { Collider } from '../collider.js';
import { collidePieces } from '../narrow/pair.js';
import { PieceWalk } from '../narrow/piece-walk.js';
import { push } from '../narrow/push.js';
import { Clipper } from './clip.js';
import { Cover } from './cover.js';
import { Patch } from './patch.js';

/** Collects the patches of pairs of colliders, and takes the points from those that lie on seams. */
export abstract class PatchFinder {
  /** The first `count` are in use. */
  readonly patches: Patch[] = [];
  count = 0;
  /** Pieces that are farther apart than this are passed over. */
  protected reach = NaN;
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

  /** Empties the patches that other pieces cover. If that would leave none, returns the foremost, with its points. */
  protected hideSeams(): Patch | null {
    const { patches, count, cover } = this;
    if (count < 2) return null;
    let foremost: Patch | null = null;
    let pointCount = 0;
    let isAnyLeft = false;
    for (let i = 0; i < count; i++) {
      const patch = patches[i];
      if (patch.count === 0) continue;
      if (foremost === null || patch.outranks(foremost)) {
        foremost = patch;
        pointCount = patch.count;
      }
      if (cover.hides(patch, true, patches, count) || cover.hides(patch, false, patches, count)) patch.count = 0;
      else isAnyLeft = true;
    }
    if (isAnyLeft || foremost === null) return null;
    foremost.count = pointCount;
    return foremost;
  }

  /** For shapes so deep in each other that they meet only on cuts: makes a patch the push that frees them whole. */
  protected unbury(patch: Patch, a: Collider, b: Collider): void {
    if (!collidePieces(a.geometry, a.pose, b.geometry, b.pose)) return;
    patch.x = push.x;
    patch.y = push.y;
    patch.depth = patch.points[0].depth = push.depth;
    patch.count = 1;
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
