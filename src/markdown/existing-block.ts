// A document that `shrink` or `toMarkdown` wrote has its tables in blocks already. They remain tables.

import type { BlockMatch } from '../document/block'
import { parseTableText } from '../formats/index'
import type { Grid } from '../model/grid'
import { TablefoldError } from '../util/error'
import type { Limits } from '../util/limits'

/** Returns undefined if `block` is not a valid table, in which case it is ordinary code. */
export function readBlockGrid({ text }: BlockMatch, limits: Limits): Grid | undefined {
  try {
    return text === undefined ? undefined : parseTableText(text, limits)
  } catch (error) {
    if (error instanceof TablefoldError && error.code === 'INVALID_TABLE') return undefined
    throw error
  }
}
