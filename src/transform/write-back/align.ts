// Aligns two sequences, and measures the similarity of two texts. Words, rows and columns all use it.

/** The largest dynamic programming table. A larger input is aligned only at its ends, or index by index. */
const MAX_TABLE_SIZE = 250_000

export type IndexPair = [oldIndex: number, newIndex: number]

/** Returns a longest common subsequence under `isEqual`, as ascending index pairs. */
export function alignSequences(
  oldLength: number,
  newLength: number,
  isEqual: (oldIndex: number, newIndex: number) => boolean,
): IndexPair[] {
  let [start, oldEnd, newEnd] = [0, oldLength, newLength]
  const pairs: IndexPair[] = []
  for (; start < oldEnd && start < newEnd && isEqual(start, start); start++) pairs.push([start, start])
  for (; start < oldEnd && start < newEnd && isEqual(oldEnd - 1, newEnd - 1); oldEnd--) newEnd--

  const [height, width] = [oldEnd - start, newEnd - start]
  if (height > 0 && width > 0 && height * width <= MAX_TABLE_SIZE) {
    // `lengths[y * stride + x]` is the length of the subsequence of the suffixes that start at `y` and `x`.
    const stride = width + 1
    const lengths = new Uint16Array((height + 1) * stride)
    for (let y = height - 1; y >= 0; y--) {
      for (let x = width - 1, index = y * stride + x; x >= 0; x--, index--) {
        lengths[index] = isEqual(start + y, start + x)
          ? lengths[index + stride + 1]! + 1
          : Math.max(lengths[index + stride]!, lengths[index + 1]!)
      }
    }
    for (let y = 0, x = 0; y < height && x < width;) {
      if (isEqual(start + y, start + x)) pairs.push([start + y++, start + x++])
      else if (lengths[(y + 1) * stride + x]! >= lengths[y * stride + x + 1]!) y++
      else x++
    }
  } else if (height === width) {
    for (let index = start; index < oldEnd; index++) if (isEqual(index, index)) pairs.push([index, index])
  }
  while (oldEnd < oldLength) pairs.push([oldEnd++, newEnd++])
  return pairs
}

/** `alignSequences` for lists of keys. A long input is first split at the keys that occur once in each list. */
export function alignKeys(oldKeys: readonly string[], newKeys: readonly string[]): IndexPair[] {
  const anchors = oldKeys.length * newKeys.length > MAX_TABLE_SIZE ? findUniquePairs(oldKeys, newKeys) : []
  const pairs: IndexPair[] = []
  let [oldStart, newStart] = [0, 0]
  for (const [oldEnd, newEnd] of [...anchors, [oldKeys.length, newKeys.length] as IndexPair]) {
    if (newEnd < newStart) continue
    const isEqual = (y: number, x: number): boolean => oldKeys[oldStart + y] === newKeys[newStart + x]
    for (const [y, x] of alignSequences(oldEnd - oldStart, newEnd - newStart, isEqual))
      pairs.push([oldStart + y, newStart + x])
    if (oldEnd < oldKeys.length) pairs.push([oldEnd, newEnd])
    oldStart = oldEnd + 1
    newStart = newEnd + 1
  }
  return pairs
}

/** Pairs the non-empty keys that occur exactly once in each list, in the order of `oldKeys`. */
export function findUniquePairs(oldKeys: readonly string[], newKeys: readonly string[]): IndexPair[] {
  const indexKeys = (keys: readonly string[]): Map<string, number> => {
    const indexes = new Map<string, number>()
    keys.forEach((key, index) => {
      if (key !== '') indexes.set(key, indexes.has(key) ? -1 : index)
    })
    return indexes
  }
  const newIndexes = indexKeys(newKeys)
  return [...indexKeys(oldKeys)]
    .map(([key, oldIndex]): IndexPair => [oldIndex, newIndexes.get(key) ?? -1])
    .filter(([oldIndex, newIndex]) => oldIndex >= 0 && newIndex >= 0)
}

/** Returns the size of the intersection of two multisets. */
export function countCommon(first: readonly string[], second: readonly string[]): number {
  const counts = new Map<string, number>()
  // Most items of an edited list are still at their index.
  first.forEach((key, index) => {
    if (key !== second[index]) counts.set(key, (counts.get(key) ?? 0) + 1)
  })
  return second.filter((key, index) => {
    if (key === first[index]) return true
    const count = counts.get(key) ?? 0
    if (count > 0) counts.set(key, count - 1)
    return count > 0
  }).length
}

/** Whether two texts share at least half of their character bigrams, as a word and its correction do. */
export function isSimilarText(first: string, second: string): boolean {
  const listBigrams = (text: string): string[] => {
    const padded = ` ${text.toLowerCase()} `
    return Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2))
  }
  return 4 * countCommon(listBigrams(first), listBigrams(second)) >= first.length + second.length + 2
}
