// Compares the tables of a whole page, rendered with the page's own style sheets, with their restored HTML.

import { compressAll, restore, stringify } from '../../src/index'
import { readSamples, type Sample } from '../corpus/samples'
import { diffTables } from './differences'
import type { BrowserOracle } from './oracle'
import type { RenderedTable } from './rendered-table'

export interface PageResult {
  /** The number of top-level tables. */
  tableCount: number
  /** Includes the cells of nested tables. */
  cellCount: number
  differences: string[]
}

const countCells = (tables: RenderedTable[]): number =>
  tables.flatMap(({ cells }) => cells).reduce((count, cell) => count + 1 + countCells(cell.tables), 0)

export function readHtmlPages(): Sample[] {
  return readSamples('pages', 'documents').filter(({ id }) => !id.endsWith('.md'))
}

export async function checkPage(oracle: BrowserOracle, html: string): Promise<PageResult> {
  const originals = await oracle.renderTables(html)
  const restored = await oracle.renderTables(
    compressAll(html)
      .map((table) => restore(stringify(table)))
      .join(''),
  )
  const differences =
    originals.length === restored.length
      ? originals.flatMap((table, index) => diffTables(table, restored[index]!, `table ${index + 1}`))
      : [`table count ${originals.length} became ${restored.length}`]
  return { tableCount: originals.length, cellCount: countCells(originals), differences }
}
