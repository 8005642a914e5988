// Accumulates a serializer's output, and throws as soon as it exceeds `limits.outputLength`.

import { createLimitError, type Limits } from './limits'
import { getLength } from './strings'

/** A part is a rope of many small strings until it is joined. Joining in batches lets them be collected while young. */
const BATCH_SIZE = 256

export class StringBuilder {
  private parts: string[] = []
  private readonly batches: string[] = []
  private length = 0

  constructor(
    private readonly limits: Limits,
    private readonly separator: string,
  ) {}

  append(part: string): void {
    this.length += getLength(part)
    if (this.length > this.limits.outputLength) throw createLimitError('outputLength', this.limits)
    if (this.parts.length === BATCH_SIZE) {
      this.batches.push(this.parts.join(this.separator))
      this.parts = []
    }
    this.parts.push(part)
  }

  build(): string {
    const lastBatch = this.parts.join(this.separator)
    return this.batches.length === 0 ? lastBatch : [...this.batches, lastBatch].join(this.separator)
  }
}
