/** A typed array that grows. It lives outside the JavaScript heap, which a large file would overflow. */
export class NumberList<Items extends Float64Array | Uint32Array> {
  length = 0;
  private items: Items;
  private readonly Type: new (length: number) => Items;

  constructor(Type: new (length: number) => Items) {
    this.Type = Type;
    this.items = new Type(8);
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new this.Type(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  /** The numbers so far, not copied. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}
