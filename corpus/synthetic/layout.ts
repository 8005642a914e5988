// Converts a table schema to rows of cells. The schema's column tree becomes the multi-level header. Body
// rows are generated in groups, and a merged column has one cell per group.

import type { Random } from './random'

/** One HTML string for both languages, or an English and a Chinese one. */
export type LocalizedText = string | readonly [en: string, zh: string]
export type Language = 'en' | 'zh'

export interface LeafColumn {
  name: LocalizedText
  /** Generates a cell value. `rowIndex` counts from the first body row, across groups. */
  generateValue(groupIndex: number, rowIndex: number): LocalizedText
  /** Whether one cell spans all rows of a group. */
  isMerged?: boolean
}

export interface BranchColumn {
  name: LocalizedText
  columns: Column[]
  /**
   * Text that randomly replaces the branch's values with one spanning cell. No child column may be merged.
   */
  placeholder?: LocalizedText
}

export type Column = LeafColumn | BranchColumn

export interface TableSchema {
  caption: LocalizedText
  columns: Column[]
  groupCount: number
  note: LocalizedText
}

export interface Cell {
  html: string
  rowspan: number
  colspan: number
}

export interface TableLayout {
  caption: string
  head: Cell[][]
  body: Cell[][]
  foot: Cell[][]
}

const countLeaves = (column: Column): number => ('columns' in column ? sumLeafCounts(column.columns) : 1)
const sumLeafCounts = (columns: Column[]): number =>
  columns.reduce((total, column) => total + countLeaves(column), 0)
const computeDepth = (columns: Column[]): number =>
  1 + Math.max(...columns.map((column) => ('columns' in column ? computeDepth(column.columns) : 0)))

export function createLayout(schema: TableSchema, language: Language, random: Random): TableLayout {
  const localize = (text: LocalizedText) =>
    typeof text === 'string' ? text : text[language === 'en' ? 0 : 1]
  const createCell = (text: LocalizedText, rowspan = 1, colspan = 1): Cell => ({
    html: localize(text),
    rowspan,
    colspan,
  })

  const head: Cell[][] = Array.from({ length: computeDepth(schema.columns) }, () => [])
  const addHeader = (column: Column, level: number): void => {
    const isBranch = 'columns' in column
    head[level]!.push(createCell(column.name, isBranch ? 1 : head.length - level, countLeaves(column)))
    if (isBranch) for (const child of column.columns) addHeader(child, level + 1)
  }
  for (const column of schema.columns) addHeader(column, 0)

  const body: Cell[][] = []
  for (let groupIndex = 0; groupIndex < schema.groupCount; groupIndex++) {
    const groupRowCount = random.nextInteger(1, 4)
    for (let rowOffset = 0; rowOffset < groupRowCount; rowOffset++) {
      const generateCells = (column: Column): Cell[] => {
        if ('columns' in column) {
          if (column.placeholder && random.nextBoolean(0.08))
            return [createCell(column.placeholder, 1, countLeaves(column))]
          return column.columns.flatMap(generateCells)
        }
        if (column.isMerged && rowOffset > 0) return []
        return [
          createCell(column.generateValue(groupIndex, body.length), column.isMerged ? groupRowCount : 1),
        ]
      }
      body.push(schema.columns.flatMap(generateCells))
    }
  }
  const foot = random.nextBoolean(0.4) ? [[createCell(schema.note, 1, sumLeafCounts(schema.columns))]] : []
  return { caption: localize(schema.caption), head, body, foot }
}
