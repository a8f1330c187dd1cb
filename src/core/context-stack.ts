// User code that runs inside a query, such as a support function, may itself query. Each level of such nesting has its
// own scratch, so an inner query cannot disturb an outer one.

let depth = 0;

/** Calls user code from inside a query. */
export function callUser<Argument, Result>(callback: (argument: Argument) => Result, argument: Argument): Result {
  depth++;
  try {
    return callback(argument);
  } finally {
    depth--;
  }
}

/** One context for each level of nesting, made on first use. */
export class ContextStack<Context> {
  private readonly contexts: Context[] = [];

  constructor(private readonly create: () => Context) {}

  /** The context that no query in progress is using. */
  current(): Context {
    return (this.contexts[depth] ??= this.create());
  }
}
