// A seeded random number generator, so that every machine generates the same tables and questions.

import { createHash } from 'node:crypto'

export class Random {
  private counter = 0

  constructor(private readonly seed: string) {}

  /** Returns a number in [0, 1). */
  private nextFloat(): number {
    return (
      createHash('sha256')
        .update(`${this.seed}:${this.counter++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    )
  }

  /** Returns an integer from `min` to `max`, inclusive. */
  nextInteger(min: number, max: number): number {
    return min + Math.floor(this.nextFloat() * (max - min + 1))
  }

  nextDecimal(min: number, max: number, digits: number): string {
    return (min + this.nextFloat() * (max - min)).toFixed(digits)
  }

  nextBoolean(probability: number): boolean {
    return this.nextFloat() < probability
  }

  pickItem<Item>(items: readonly Item[]): Item {
    return items[this.nextInteger(0, items.length - 1)]!
  }

  shuffleItems<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, rank: this.nextFloat() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item)
  }

  /** Returns `count` random elements of `items`, in their original order. */
  sampleItems<Item>(items: readonly Item[], count: number): Item[] {
    const selected = new Set(this.shuffleItems(items).slice(0, count))
    return items.filter((item) => selected.has(item))
  }
}
