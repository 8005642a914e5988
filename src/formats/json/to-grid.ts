// Converts the JSON format to a grid. The input may come from a model and is untrusted: every key is validated,
// `metadata` is ignored, and the grid shares no object with the input. Both long and short keys are accepted.

import { MAX_INDENT } from '../../analysis/row-labels'
import {
  clampRowspans,
  createCell,
  createGrid,
  type Grid,
  type GridCell,
  MAX_COLSPAN,
  MAX_ROWSPAN,
} from '../../model/grid'
import { createMarkNode, type InlineNode, joinParts, MARK_KINDS, type Value } from '../../model/value'
import { TablefoldError } from '../../util/error'
import { createLimitError, type Limits } from '../../util/limits'
import { describeValue, isObject } from '../../util/validation'
import { isHeaderCellByPosition } from './from-grid'

/** The depth that one nested table adds towards `limits.depth`: table, row group, row and cell. */
export const TABLE_DEPTH = 4

const TABLE_KEYS = ['metadata', 'caption', 'header_tag', 'th_columns', 'headers', 'body', 'footer', 'version']
const CELL_KEYS = ['value', 'rowspan', 'colspan', 'tag', 'indent', 'v', 'r', 'c']

export function toGrid(table: unknown, limits: Limits): Grid {
  if (!isObject(table)) {
    const hint = Array.isArray(table) ? ' Pass one table at a time.' : ''
    const message = `The table must be an object with "headers" and "body", not ${describeValue(table)}.${hint}`
    throw new TablefoldError('INVALID_ARGUMENT', message)
  }
  return new TableValidator(limits, TABLE_DEPTH).readGrid(table)
}

/** Validates `cell` independently of a table, and returns its value. */
export function readCellValue(cell: unknown, limits: Limits): Value {
  return new TableValidator(limits, TABLE_DEPTH).readCell(cell).value
}

export class TableValidator {
  private rowGroupKey = ''
  private rowIndex = -1
  private cellIndex = -1
  private readonly rows: GridCell[][] = []
  /** The cells that have a `tag` key. */
  private explicitlyTagged: Set<GridCell> | undefined

  constructor(
    private readonly limits: Limits,
    private readonly depth: number,
    private readonly parent?: TableValidator,
    /** Shared with nested tables, so that repeated references to one object count towards `limits.cells`. */
    private readonly usage = { cells: 0 },
  ) {}

  readGrid(table: Record<string, unknown>): Grid {
    const { rows, limits } = this
    this.checkKeys(table, TABLE_KEYS)
    if (table.version !== undefined && table.version !== 1) {
      this.throwParseError(
        `it has version ${describeValue(table.version)}, and this release reads version 1. Upgrade tablefold`,
      )
    }
    if (table.headers === undefined && table.body === undefined)
      this.throwParseError('it needs "headers" or "body"')
    const tagDefaults = {
      headerTh: this.readTag(table.header_tag, 'header_tag') !== 'td',
      thColumns: this.readInteger(table.th_columns, 'th_columns', 0, Number.MAX_SAFE_INTEGER),
    }
    const caption = this.readValue(table.caption ?? '', this.depth, false)
    const headerRows = this.readRowGroup('headers', table.headers)
    this.readRowGroup('body', table.body)
    const footerRows = this.readRowGroup('footer', table.footer)
    clampRowspans(rows, 0, rows.length - footerRows)
    clampRowspans(rows, rows.length - footerRows, rows.length)

    const grid = createGrid({ caption: caption || undefined, rows, headerRows, footerRows, limits })
    for (let y = 0; y < (tagDefaults.thColumns > 0 ? rows.length : headerRows); y++) {
      for (const cell of rows[y]!)
        if (!this.explicitlyTagged?.has(cell)) cell.th = isHeaderCellByPosition(cell, headerRows, tagDefaults)
    }
    return grid
  }

  private readRowGroup(name: string, rowGroup: unknown): number {
    if (rowGroup === undefined || rowGroup === null) return 0
    this.rowGroupKey = name
    this.rowIndex = this.cellIndex = -1
    if (!Array.isArray(rowGroup))
      this.throwParseError(`it must be a list of rows, not ${describeValue(rowGroup)}`)
    for (const row of rowGroup) {
      this.rowIndex++
      this.cellIndex = -1
      if (!Array.isArray(row))
        this.throwParseError(`a row must be a list of cells, not ${describeValue(row)}`)
      this.countCells(row.length + 1)
      const cells = new Array<GridCell>(row.length)
      for (let index = 0; index < row.length; index++) {
        const input: unknown = row[index]
        this.cellIndex = index
        cells[index] = typeof input === 'string' ? createCell(input) : this.readCell(input)
      }
      this.rows.push(cells)
    }
    return rowGroup.length
  }

  readCell(input: unknown): GridCell {
    if (!isObject(input)) return createCell(this.readValue(input, this.depth, false))
    // Cell objects have many hidden classes, so iterating over their keys is faster than reading each possible
    // key.
    let value: unknown
    let rowspan: unknown
    let colspan: unknown
    let indent: unknown
    let tag: unknown
    for (const key in input) {
      const item = input[key]
      if (key === 'value' || key === 'v') value = this.mergeKeyAliases(value, item, 'value')
      else if (key === 'colspan' || key === 'c') colspan = this.mergeKeyAliases(colspan, item, 'colspan')
      else if (key === 'rowspan' || key === 'r') rowspan = this.mergeKeyAliases(rowspan, item, 'rowspan')
      else if (key === 'indent') indent = item
      else if (key === 'tag') tag = item
      else this.throwUnknownKey(key, CELL_KEYS)
    }
    if (value === undefined) this.throwParseError('a cell that is an object needs "value"')
    const cell = createCell(
      this.readValue(value, this.depth, false),
      false,
      this.readInteger(rowspan, 'rowspan', 1, MAX_ROWSPAN),
      this.readInteger(colspan, 'colspan', 1, MAX_COLSPAN),
      this.readInteger(indent, 'indent', 0, MAX_INDENT),
    )
    if (this.readTag(tag, 'tag')) {
      cell.th = tag === 'th'
      this.explicitlyTagged ??= new Set()
      this.explicitlyTagged.add(cell)
    }
    return cell
  }

  private readValue(input: unknown, depth: number, isInLink: boolean): Value {
    if (!Array.isArray(input)) return this.readText(input)
    this.countCells(input.length)
    const parts: (string | InlineNode)[] = []
    for (const part of input)
      parts.push(
        typeof part !== 'string' && isObject(part)
          ? this.readNode(part, depth, isInLink)
          : this.readText(part),
      )
    return joinParts(parts)
  }

  private readText(input: unknown): string {
    if (typeof input === 'string') return input
    if (input === null) return ''
    if (typeof input === 'boolean' || Number.isFinite(input)) return String(input)
    return this.throwParseError(`text must be a string, not ${describeValue(input)}`)
  }

  private readNode(input: Record<string, unknown>, depth: number, isInLink: boolean): InlineNode | '' {
    const kind = input.sup === undefined ? MARK_KINDS.find((name) => name in input) : 'sup'
    const innerDepth = depth + (kind ? 1 : TABLE_DEPTH)
    if (innerDepth > this.limits.depth) throw createLimitError('depth', this.limits)
    if (!kind) {
      this.checkKeys(input, ['table', ...MARK_KINDS])
      if (!isObject(input.table))
        this.throwParseError(`"table" must be an object, not ${describeValue(input.table)}`)
      return {
        table: new TableValidator(this.limits, innerDepth, this, this.usage).readGrid(input.table),
      }
    }
    this.checkKeys(input, kind === 'a' ? ['a', 'href'] : [kind])
    if (kind === 'a' && typeof input.href !== 'string') this.throwParseError('a link needs "href", a string')
    if (kind === 'a' && isInLink) this.throwParseError('a link cannot hold another link')
    const value = this.readValue(input[kind], innerDepth, isInLink || kind === 'a')
    return value === '' ? '' : createMarkNode({ kind, href: input.href as string | undefined }, value)
  }

  private readInteger(input: unknown, name: string, min: number, max: number): number {
    if (input === undefined || input === null) return min
    const count =
      typeof input === 'string' && /^\d+(?:\.0+)?$/.test(input) ? Number(input) : (input as number)
    if (Number.isInteger(count) && count >= min && count <= max) return count
    const range = max < Number.MAX_SAFE_INTEGER ? ` from ${min} to ${max}` : ''
    return this.throwParseError(`"${name}" must be an integer${range}, not ${describeValue(input)}`)
  }

  private readTag(input: unknown, name: string): 'th' | 'td' | undefined {
    if (input === undefined || input === 'th' || input === 'td') return input
    return this.throwParseError(`"${name}" must be "th" or "td", not ${describeValue(input)}`)
  }

  /** Returns the value of a key's long or short alias, and throws if both are set. */
  private mergeKeyAliases(first: unknown, second: unknown, name: string): unknown {
    if (first === undefined) return second
    if (second !== undefined) this.throwParseError(`it has both "${name}" and "${name[0]}"`)
    return first
  }

  private checkKeys(input: object, allowedKeys: readonly string[]): void {
    for (const key in input) if (!allowedKeys.includes(key)) this.throwUnknownKey(key, allowedKeys)
  }

  private throwUnknownKey(key: string, allowedKeys: readonly string[]): never {
    this.throwParseError(`unknown key ${describeValue(key)}. The keys are: ${allowedKeys.join(', ')}`)
  }

  private countCells(cells: number): void {
    this.usage.cells += cells
    if (this.usage.cells > this.limits.cells) throw createLimitError('cells', this.limits)
  }

  private formatPosition(): string {
    let location = this.rowGroupKey
    if (this.rowIndex >= 0) location += ` row ${this.rowIndex + 1}`
    if (this.cellIndex >= 0) location += `, cell ${this.cellIndex + 1}`
    return this.parent
      ? `${this.parent.formatPosition() || 'caption'}, nested table ${location}`.trimEnd()
      : location
  }

  private throwParseError(cause: string): never {
    let root: TableValidator = this
    while (root.parent) root = root.parent
    const location = this.formatPosition()
    const cell = root.cellIndex < 0 ? {} : { cell: root.cellIndex + 1 }
    const details = root.rowIndex < 0 ? {} : { position: { row: root.rows.length + 1, ...cell } }
    throw new TablefoldError(
      'INVALID_TABLE',
      `Cannot read the table${location && ` at ${location}`}: ${cause}.`,
      details,
    )
  }
}
