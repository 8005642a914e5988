// English plurals for messages and prompts.

/** Returns `noun` in the singular if `count` is 1, and in the plural otherwise. */
export const pluralize = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`)

/** Formats `count` with thousands separators, followed by `noun`: "1 row", "1,200 rows". */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${pluralize(count, noun)}`
}
