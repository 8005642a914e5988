// Round-trips a table through each lossless format and reports the differences that the browser oracle finds.

import { compress, restore, stringify } from '../../src/index'
import type { Sample } from '../corpus/samples'
import { diffTables } from './differences'
import { checkIndents, type IndentCheck } from './indents'
import type { BrowserOracle } from './oracle'

const LOSSLESS_FORMATS = ['grid', 'json', 'json-short'] as const

export interface RoundTripResult {
  cellCount: number
  differences: string[]
  indents: IndentCheck
}

export async function checkRoundTrip(oracle: BrowserOracle, html: string): Promise<RoundTripResult> {
  const [original] = await oracle.renderTables(html)
  const table = compress(html)
  const result: RoundTripResult = {
    cellCount: original!.cells.length,
    differences: [],
    indents: { indentedPairCount: 0, alignedPairCount: 0, faults: [] },
  }
  // Formats that restore to the same HTML are rendered once.
  for (const restoredHtml of new Set(
    LOSSLESS_FORMATS.map((format) => restore(stringify(table, { format }))),
  )) {
    const [restored] = await oracle.renderTables(restoredHtml)
    result.differences.push(...diffTables(original!, restored!))
    if (original!.cells.length === restored!.cells.length) result.indents = checkIndents(original!, restored!)
  }
  return result
}

/** Returns the round-trip faults of `samples`, each prefixed with its id. */
export async function findRoundTripFaults(oracle: BrowserOracle, samples: Sample[]): Promise<string[]> {
  const faults: string[] = []
  for (const { id, text } of samples) {
    const { differences, indents } = await checkRoundTrip(oracle, text)
    faults.push(...[...differences, ...indents.faults].map((fault) => `${id}: ${fault}`))
  }
  return faults
}
