// The host of the kernel that runs the expanding polytope algorithm: how deep the origin lies in a Minkowski difference.
import { type CompiledKernel, Heap } from '../../wide/heap.js';
import { copy, load, normalize, perpendicular, Scratch, store } from '../math/vector.js';
import { BOX, type Convex } from '../shapes/convex.js';
import { unitNormal } from '../shapes/normal.js';
import { SCREEN_DOUBLES } from '../shapes/packed-corners.js';
import type { Exports, Imports, Views } from './exports.generated.js';
import type { Gjk } from './gjk.js';
import { kernel as generated } from './kernel.generated.js';
import { type MinkowskiDifference, MOST_VERTICES, normalOf, VERTEX } from './minkowski.js';

const kernel: CompiledKernel<Exports, Views> = generated;

/** The doubles of the kernel's `Expansion`. A view's accessors would box them wherever V8 did not inline one. */
const DEPTH = 0;
const AXIS = 1;
const NOISE = 4;
const MAX_DEPTH = 5;
const SIMPLEX = 6;

/** The kernel in its memory, with the two records that it is given. */
class EpaKernel {
  readonly heap: Heap<Exports>;
  readonly run: Float64Array;
  readonly runAddress: number;
  readonly cores: InstanceType<Views['Difference']>;
  private readonly hasLanes: boolean;
  private readonly normal = new Scratch();

  constructor(private readonly difference: MinkowskiDifference) {
    const { Difference, Expansion } = kernel.views;
    const host: Imports = {
      findSupport: (direction, out) => this.findSupport(direction >> 3, out >> 3),
      findSliverNormal: (p, q, r, out) => this.findSliverNormal(p >> 3, q >> 3, r >> 3, out >> 3),
    };
    const heap = (this.heap = new Heap(kernel, host, false));
    heap.reserve(kernel.localBytes + Difference.size + Expansion.size);
    this.hasLanes = heap.accelerate();
    this.cores = new Difference(heap, kernel.localBytes);
    this.runAddress = kernel.localBytes + Difference.size;
    this.run = heap.f64.subarray(this.runAddress >> 3);
  }

  /** Copies the cores in if both are small. Otherwise the kernel asks for each support point. */
  loadCores(): void {
    const { cores } = this;
    const { a, b, pose } = this.difference;
    const { f64 } = this.heap;
    cores.countA = 0;
    if (!a.isSmall || !b.isSmall) return;
    // Without lanes a support table is quicker, and finds the same corner. A box breaks ties in its own way.
    if (!this.hasLanes && a.kind !== BOX && b.kind !== BOX) return;
    cores.countA = a.count;
    cores.countB = b.count;
    this.loadCorners(a, cores.a >> 3);
    this.loadCorners(b, cores.b >> 3);
    const at = cores.pose >> 3;
    f64[at] = pose.xx;
    f64[at + 1] = pose.xy;
    f64[at + 2] = pose.xz;
    f64[at + 3] = pose.yx;
    f64[at + 4] = pose.yy;
    f64[at + 5] = pose.yz;
    f64[at + 6] = pose.zx;
    f64[at + 7] = pose.zy;
    f64[at + 8] = pose.zz;
    store(f64, at + 9, pose);
  }

  private loadCorners(core: Convex, at: number): void {
    const packed = core.packedCorners();
    this.heap.f64.set(packed ?? core.points, packed === null ? at + SCREEN_DOUBLES : at);
  }

  private findSupport(direction: number, out: number): void {
    const { difference } = this;
    const { f64 } = this.heap;
    load(difference.direction, f64, direction);
    difference.support(0);
    for (let k = 0; k < 3; k++) f64[out + k] = difference.vertices[k];
  }

  private findSliverNormal(p: number, q: number, r: number, out: number): boolean {
    const hasArea = unitNormal(this.normal, this.heap.f64, p, q, p, r);
    store(this.heap.f64, out, this.normal);
    return hasArea;
  }
}

export class Epa {
  /** The least overlap found, and its unit axis from `a` to `b`. The true depth is no greater. */
  depth = NaN;
  readonly axis = new Scratch();
  /** A run stops once the depth is known to be above this. */
  maxDepth = NaN;
  private kernel: EpaKernel | null = null;
  private readonly normal = new Scratch();

  constructor(private readonly difference: MinkowskiDifference) {}

  /** Goes on from a GJK run that reached the origin. False if it ran out of room, or rounding folded the polytope. */
  run(gjk: Gjk): boolean {
    const { noise, vertices } = this.difference;
    this.depth = -gjk.gap;
    copy(this.axis, gjk.axis);
    if (this.depth <= noise || (gjk.size < 4 && !this.growSimplex(gjk))) return true;
    const { heap, run, runAddress, cores } = this.upload();
    for (let i = 0; i < 4; i++) store(run, SIMPLEX + 3 * i, load(this.normal, vertices, gjk.simplex[i]));
    return this.download(heap.kernel.expandSimplex(runAddress, cores.at));
  }

  /** Tries without GJK, from the line between the centres. A depth below 0 is then only the gap along some axis. */
  runAlone(): boolean {
    const { difference, axis } = this;
    difference.aimAtCenters();
    if (!normalize(copy(axis, difference.direction))) return false;
    const { heap, runAddress, cores } = this.upload();
    return this.download(heap.kernel.expandAroundAxis(runAddress, cores.at));
  }

  private upload(): EpaKernel {
    const kernel = (this.kernel ??= new EpaKernel(this.difference));
    const { run } = kernel;
    kernel.loadCores();
    run[DEPTH] = this.depth;
    run[NOISE] = this.difference.noise;
    run[MAX_DEPTH] = this.maxDepth;
    store(run, AXIS, this.axis);
    return kernel;
  }

  private download(hasFinished: boolean): boolean {
    const { run } = this.kernel as EpaKernel;
    this.depth = run[DEPTH];
    load(this.axis, run, AXIS);
    // WebAssembly returns 0 or 1.
    return Boolean(hasFinished);
  }

  private takeDirection(): void {
    this.depth = this.difference.height;
    copy(this.axis, this.difference.direction);
  }

  /** Makes a tetrahedron of a flat simplex that the origin is on. False if the difference ends at the origin. */
  private growSimplex(gjk: Gjk): boolean {
    const { simplex } = gjk;
    const { difference, normal } = this;
    const { direction, noise, vertices } = difference;
    while (gjk.size < 4) {
      const p = simplex[0];
      const q = simplex[1];
      if (gjk.size === 1) copy(direction, gjk.axis);
      else if (gjk.size === 3 && normalOf(direction, vertices, p, q, simplex[2])) normalize(direction);
      else {
        gjk.size = 2;
        normal.x = vertices[q] - vertices[p];
        normal.y = vertices[q + 1] - vertices[p + 1];
        normal.z = vertices[q + 2] - vertices[p + 2];
        perpendicular(direction, normal);
      }
      difference.support(gjk.end);
      if (difference.height < this.depth) this.takeDirection();
      if (!(difference.height > 2 * noise) || gjk.end >= (VERTEX * MOST_VERTICES) / 2) return false;
      simplex[gjk.size++] = gjk.end;
      gjk.end += VERTEX;
    }
    return true;
  }
}
