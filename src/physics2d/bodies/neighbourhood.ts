import { AabbSet } from '../../broad/aabb-set.js';
import { IndexList, withRoom } from '../../core/lists.js';
import { LazyTree } from '../../broad/lazy-tree.js';
import { sortByKey } from '../../broad/sort.js';
import { searchTree } from '../../broad/tree-search.js';
import { List } from '../list.js';
import { NO_SLOT, type Rigid, STATIC } from './rigid.js';

/** The broad phase, over boxes that have room to move in. It leaves the colliders free to be in a world. */
export class Neighbourhood {
  /** What `search` looks in, and what it found. */
  readonly box = new Float64Array(4);
  readonly near = new List<Rigid>();
  private readonly set = new AabbSet(2);
  private readonly statics = new LazyTree(this.set);
  private readonly movers = new LazyTree(this.set);
  private readonly members: (Rigid | null)[] = [];
  private readonly vacant: number[] = [];
  private readonly found = new IndexList();
  private serials = new Float64Array(0);

  add(rigid: Rigid): void {
    rigid.slot = this.vacant.pop() ?? this.members.length;
    this.members[rigid.slot] = rigid;
    this.set.define(rigid.slot, -1, -1);
  }

  remove(rigid: Rigid): void {
    for (const layer of [this.statics, this.movers]) if (layer.has(rigid.slot)) layer.remove(rigid.slot);
    this.members[rigid.slot] = null;
    this.vacant.push(rigid.slot);
    rigid.slot = NO_SLOT;
  }

  /** Catches up with a body's box and type. */
  update(rigid: Rigid): void {
    const { slot } = rigid;
    const layer = rigid.kind === STATIC ? this.statics : this.movers;
    const other = rigid.kind === STATIC ? this.movers : this.statics;
    rigid.writeBox(this.set.aabbs, 4 * slot);
    if (other.has(slot)) other.remove(slot);
    if (layer.has(slot)) layer.touch(slot);
    else layer.add(slot);
  }

  /** Lists the bodies whose boxes meet `box`, in the order added. */
  search(hasStatics: boolean, hasMovers: boolean): List<Rigid> {
    const { found, members, near } = this;
    found.length = near.length = 0;
    if (hasStatics) searchTree(this.statics.tree(), this.box, found);
    if (hasMovers) searchTree(this.movers.tree(), this.box, found);
    const { items, length } = found;
    const serials = (this.serials = withRoom(this.serials, length));
    for (let i = 0; i < length; i++) serials[i] = (members[items[i]] as Rigid).serial;
    sortByKey(serials, items, length);
    for (let i = 0; i < length; i++) near.push(members[items[i]] as Rigid);
    return near;
  }
}
