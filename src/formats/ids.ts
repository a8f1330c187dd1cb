/** Hands out ids, each once: a name that is taken comes back as `name~2`, `name~3` and so on. */
export class UniqueIds {
  private readonly uses = new Map<string, number>();

  take(name: string): string {
    let [id, count] = [name, this.uses.get(name) ?? 1];
    while (this.uses.has(id)) id = `${name}~${++count}`;
    this.uses.set(id, 1).set(name, count);
    return id;
  }
}
