/** A class that also works as `Parent.call(this, ...)`, which is how code from before `class` inherits. */
export interface OldClass<Instance, Arguments extends unknown[]> {
  new (...values: Arguments): Instance;
  (this: object, ...values: Arguments): void;
  prototype: Instance;
}

export function oldClass<Instance, Arguments extends unknown[]>(
  construct: (this: Instance, ...values: Arguments) => void,
  methods: Partial<Instance> & ThisType<Instance>,
): OldClass<Instance, Arguments> {
  Object.assign(construct.prototype, methods);
  return construct as OldClass<Instance, Arguments>;
}
