// The last defence against tunnelling. Contacts are made for the motion that a body starts a step with; one that is
// struck or squeezed during the step may go where none was made.
import { writeFacing } from '../../2d/placement.js';
import { Pose } from '../../2d/math/pose.js';
import { Ray } from '../../2d/composite/ray.js';
import type { Convex } from '../../2d/shapes/convex.js';
import { toSupportPoint } from '../../2d/shapes/support.js';
import { Scratch } from '../../2d/math/vector.js';
import { type Rigid, STATIC } from '../bodies/rigid.js';
import type { Settings } from '../settings.js';
import { type Graph, mayMeet } from './graph.js';
import { ONE_WAY_COSINE } from './step-finder.js';

/** Keeps the middle of each piece of a body from crossing an obstacle. From that side, contacts will push it back. */
export class Guard {
  private readonly ray = new Ray();
  private readonly probe = new Scratch();
  private readonly start = new Pose();
  private readonly from = new Scratch();
  private readonly to = new Scratch();
  /** The share of its move that the body may keep, and how an obstacle that cut it short moved. */
  private kept = NaN;
  private readonly carried = new Scratch();
  private isBuried = false;

  constructor(
    private readonly settings: Settings,
    private readonly graph: Graph,
  ) {}

  /** Call once every body has been moved. */
  check(rigid: Rigid): void {
    const { start, carried } = this;
    const { pose, geometry } = rigid.collider;
    const moveX = rigid.x - rigid.baseX;
    const moveY = rigid.y - rigid.baseY;
    const turn = pose.angle - rigid.baseAngle;
    const reach = Math.abs(moveX) + Math.abs(moveY) + (geometry.pieceCount > 1 ? rigid.lever * Math.abs(turn) : 0);
    if (rigid.isSensor || (!rigid.isBullet && reach + rigid.sunk < 0.5 * rigid.thickness)) return;

    start.angle = rigid.baseAngle;
    start.turn();
    start.x = rigid.baseX - (start.cos * rigid.localX - start.sin * rigid.localY);
    start.y = rigid.baseY - (start.sin * rigid.localX + start.cos * rigid.localY);
    this.kept = 1;
    for (let i = 0; i < geometry.pieceCount; i++) this.follow(rigid, geometry.piece(i).faceted());
    const { kept } = this;
    if (kept === 1) return;
    pose.angle = rigid.baseAngle + kept * turn;
    pose.turn();
    pose.x = rigid.baseX + kept * moveX + (1 - kept) * carried.x - (pose.cos * rigid.localX - pose.sin * rigid.localY);
    pose.y = rigid.baseY + kept * moveY + (1 - kept) * carried.y - (pose.sin * rigid.localX + pose.cos * rigid.localY);
    rigid.acceptPose();
  }

  private follow(rigid: Rigid, piece: Convex): void {
    const { from, to } = this;
    const { neighbourhood } = this.graph;
    const { box } = neighbourhood;
    place(piece, this.start, from);
    place(piece, rigid.collider.pose, to);
    box[0] = Math.min(from.x, to.x);
    box[1] = Math.min(from.y, to.y);
    box[2] = Math.max(from.x, to.x);
    box[3] = Math.max(from.y, to.y);
    const { items: near, length: count } = neighbourhood.search(true, rigid.isBullet);
    const { kept } = this;
    this.isBuried = false;
    for (let i = 0; i < count; i++) {
      const other = near[i];
      if (other.isSensor || !mayMeet(rigid, other)) continue;
      // Two bullets would each be set back from where the other no longer is.
      if (other.kind === STATIC || !other.isBullet || other.serial < rigid.serial) this.cast(rigid, piece, other);
    }
    // What starts inside the ground has no side to be kept on, and must be free to cross seams on its way out.
    if (this.isBuried) this.kept = kept;
  }

  private cast(rigid: Rigid, piece: Convex, other: Rigid): void {
    const { ray, from, to, probe } = this;
    const { slop, drift } = this.settings;
    const { origin, direction, normal } = ray;
    // The path as the obstacle sees it, from where that has ended up.
    const carriedX = other.x - other.baseX;
    const carriedY = other.y - other.baseY;
    origin.x = from.x + carriedX;
    origin.y = from.y + carriedY;
    const x = to.x - origin.x;
    const y = to.y - origin.y;
    const length = Math.sqrt(x * x + y * y);
    if (length === 0) return;
    direction.x = x / length;
    direction.y = y / length;
    ray.distance = length;
    if (!ray.cast(other.collider)) return;
    if (ray.distance === 0) {
      this.isBuried ||= other.kind === STATIC && other.collider.facing === null;
      return;
    }
    const slant = -(direction.x * normal.x + direction.y * normal.y);
    // A piece with no thickness rests with its middle on the surface, and must be left to slide there.
    if (piece.innerRadius + piece.radius < slop && (length - ray.distance) * slant < slop) return;

    const { cos, sin } = this.start;
    const inwardX = (probe.x = -(cos * normal.x + sin * normal.y));
    const inwardY = (probe.y = sin * normal.x - cos * normal.y);
    toSupportPoint(piece, probe);
    const extent = (probe.x - piece.centerX) * inwardX + (probe.y - piece.centerY) * inwardY + piece.radius;
    const gap = ray.distance * slant - extent;
    if (writeFacing(other.collider, probe)) {
      if (rigid.isDropping || gap < slop || probe.x * normal.x + probe.y * normal.y < ONE_WAY_COSINE) return;
    }
    const kept = gap > drift ? (gap - drift) / (slant * length) : 0;
    if (kept >= this.kept) return;
    this.kept = kept;
    this.carried.x = carriedX;
    this.carried.y = carriedY;
  }
}

function place({ centerX, centerY }: Convex, { x, y, cos, sin }: Pose, to: Scratch): void {
  to.x = x + (cos * centerX - sin * centerY);
  to.y = y + (sin * centerX + cos * centerY);
}
