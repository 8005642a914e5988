// Scores the layout classifier on model-labelled tables, and checks that `shrink` keeps the headings of web pages.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'parse5'
import { DataTableReader } from '../../src/document/data-tables'
import { resolveReadOptions } from '../../src/formats/html/options'
import { TableReader } from '../../src/formats/html/reader/table-reader'
import { segments, shrink } from '../../src/index'
import { findElements, readShuffledTables } from './sample'

/** `figures` and `text` are data tables, by what most of their cells contain. */
export type Label = 'figures' | 'text' | 'layout'

export interface LayoutResult {
  position: string
  label: Label
  isCorrect: boolean
}

export function isDataTableAt(source: string, start: number): boolean {
  return (
    new DataTableReader(new TableReader(source, resolveReadOptions({}))).readDataTableAt(start) !== undefined
  )
}

export function classifyLabelledTables(): LayoutResult[] {
  const tables = new Map(readShuffledTables().map((table) => [table.position, table]))
  const lines = readFileSync(join(import.meta.dirname, 'labels.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
  return lines.map((line) => {
    const [position, digest, label] = line.split('\t') as [string, string, Label]
    const table = tables.get(position)
    if (table?.digest !== digest)
      throw new Error(`The corpus has no table with digest ${digest} at ${position}.`)
    return {
      position,
      label,
      isCorrect: isDataTableAt(table.document.text, table.start) === (label !== 'layout'),
    }
  })
}

/** Returns the source of each heading of `page`, and whether it starts inside a data table. */
function findHeadings(page: string): { markup: string; isInDataTable: boolean }[] {
  const tables = segments(page).filter(({ table }) => table)
  return findElements(parse(page, { sourceCodeLocationInfo: true }), /^h[1-6]$/).map((heading) => {
    const { startOffset, endOffset } = heading.sourceCodeLocation!
    const isInDataTable = tables.some(({ start, end }) => start <= startOffset && startOffset < end)
    return { markup: page.slice(startOffset, endOffset), isInDataTable }
  })
}

/** Counts the headings of `page`, those in its data tables, and the others that `shrink` does not keep verbatim. */
export function countHeadings(page: string): { total: number; inDataTables: number; lost: number } {
  const headings = findHeadings(page)
  const kept = new Set(findHeadings(shrink(page)).map(({ markup }) => markup))
  return {
    total: headings.length,
    inDataTables: headings.filter(({ isInDataTable }) => isInDataTable).length,
    lost: headings.filter(({ markup, isInDataTable }) => !isInDataTable && !kept.has(markup)).length,
  }
}
