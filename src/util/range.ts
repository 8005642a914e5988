// Lists of consecutive indexes.

/** Returns the integers from `start` (inclusive) to `end` (exclusive). */
export const createRange = (start: number, end: number): number[] =>
  Array.from({ length: end - start }, (_, offset) => start + offset)
