import { CastContext } from '../cast/context.js';
import type { ConvexContext } from '../convex/context.js';
import { MeshContext } from '../mesh/context.js';

type Tool<Instance> = new (context: CompositeContext) => Instance;

/** The scratch of the queries on composites. Each search is a class that holds its own, and is made on first use. */
export class CompositeContext {
  readonly convex: ConvexContext;
  readonly mesh = new MeshContext();
  private readonly tools = new Map<Tool<unknown>, unknown>();

  constructor(readonly cast = new CastContext()) {
    this.convex = cast.convex;
  }

  /** This context's one instance of a class. */
  get<Instance>(Class: Tool<Instance>): Instance {
    let tool = this.tools.get(Class);
    if (tool === undefined) this.tools.set(Class, (tool = new Class(this)));
    return tool as Instance;
  }
}
