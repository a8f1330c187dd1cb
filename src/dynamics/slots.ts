/** Objects under small numbers, by which a kernel can refer to them. */
export class Slots<T> {
  readonly items: (T | null)[] = [];
  private readonly vacant: number[] = [];

  add(item: T): number {
    const slot = this.vacant.pop() ?? this.items.length;
    this.items[slot] = item;
    return slot;
  }

  get(slot: number): T {
    return this.items[slot] as T;
  }

  remove(slot: number): void {
    this.items[slot] = null;
    this.vacant.push(slot);
  }
}
