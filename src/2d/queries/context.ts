import { ContextStack } from '../../core/context-stack.js';
import { CompositeContext } from '../composite/context.js';

/** The context for a query that has none of its own. User code that runs inside a query gets another. */
export function currentContext(): CompositeContext {
  return contexts.current();
}

const contexts = /* @__PURE__ */ new ContextStack(() => new CompositeContext());
