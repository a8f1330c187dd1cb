/** A list that keeps its storage when it is emptied, as an array does not. */
export class List<Item> {
  readonly items: Item[] = [];
  length = 0;

  push(item: Item): void {
    this.items[this.length++] = item;
  }
}
