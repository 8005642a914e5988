// The patch mechanism: converts a changed table to edits of the original markup, and to the table that reading the
// result must give.

import type { Grid, GridCell } from '../../../model/grid'
import type { MarkKind, Value } from '../../../model/value'
import {
  type CellPosition,
  createPatchError,
  namePart,
  type TableName,
} from '../../../transform/write-back/errors'
import { inferChange } from '../../../transform/write-back/infer-change'
import { planTable } from '../../../transform/write-back/plan'
import type { PlannedCell } from '../../../transform/write-back/planned-cells'
import { selectView } from '../../../transform/write-back/select-view'
import type { TableChange } from '../../../transform/write-back/view'
import { applyTextEdits, type TextEdit } from '../../../util/text-edits'
import { Role } from '../parser/elements'
import { serializeCellContent, serializeHtml } from '../serializer'
import { CellFault, patchCell } from './cell-patch'
import { type CellSource, readCellSource } from './cell-source'
import { removeGeneratedText } from './generated-text'
import { type ClassTest, checkHiddenCells, checkHiddenText } from './hidden-content'
import { createInspector, listMarks } from './inspector'
import { serializeFragments } from './leaves'
import { type EditableContents, isPlaceholder } from './placeholders'
import { createMinimalEdits, RowWriter } from './row-writer'
import { findSwappedCells } from './swapped-cells'
import type { ContentKey, TableSource } from './table-source'
import { copyStartTag } from './tags'
import {
  DEFAULT_KINDS,
  getSignature,
  getTokensText,
  isWhitespace,
  keepMarks,
  type Token,
  tokenizeValue,
} from './tokens'
import type { ExpectedContent, ExpectedTable } from './verify'

export interface PatchOptions {
  /** Defined if values may have placeholders. */
  placeholders: EditableContents | undefined
  /** Whether every cell that has placeholders must show them. */
  requiresPlaceholders: boolean
  showsEmphasis: boolean
  /** Defined if the edited table may have been read with a style sheet that the source lacks. */
  mayBeHidden?: ClassTest
  /** Whether the edited table was tidied, if its shape does not tell. */
  prefersTidied: boolean
  /** Returns whether `value` is another reading of the unedited content. */
  isOtherReading?: (key: ContentKey, value: Value) => boolean
  /** Returns the way out of an edit that cannot be aligned with the links of its cell. */
  getAdvice: (key: ContentKey) => string
}

export interface TablePatch {
  edits: TextEdit[]
  expected: ExpectedTable
}

interface ContentPatch extends ExpectedContent {
  html: string
}

/** The elements that give a cell its font, which a copy of the cell also gets. */
const FORMATTING_ELEMENT = /^(?:p|div|span|font|center|small|nobr)$/
/** Emphasis belongs to a row, such as a total, so only a copy in the same row gets it. */
const EMPHASIS_ELEMENT = /^(?:b|strong|i|em)$/

export class TablePatcher {
  constructor(
    private readonly source: TableSource,
    private readonly options: PatchOptions,
  ) {}

  /** `grid` is the table of the source or one nested in it. `name` identifies it in error messages. */
  patchGrid(grid: Grid, edited: Grid, name: TableName): TablePatch {
    const { placeholders, prefersTidied } = this.options
    const inspector = createInspector(this.source, placeholders)
    return this.patchChange(
      grid,
      inferChange(selectView(grid, edited, prefersTidied), edited, inspector, name),
      name,
    )
  }

  patchChange(grid: Grid, change: TableChange, name: TableName): TablePatch {
    const plan = planTable(change, name, this.options.requiresPlaceholders || this.options.showsEmphasis)
    if (this.options.mayBeHidden && !plan.keepsShape)
      checkHiddenCells(this.source, grid, plan, this.options.mayBeHidden, name)
    const cells: PlannedCell[] = []
    for (const row of plan.rows)
      for (const cell of row.cells) if (cell.value !== undefined || !plan.keepsShape) cells.push(cell)
    const newRowCells = new Set(plan.rows.flatMap((row) => (row.isCopy ? row.cells : [])))
    const patches = new Map<PlannedCell, ContentPatch>()
    const donors = findSwappedCells(this.source, cells)
    for (const cell of cells) {
      const { source, isCopy, value, position } = cell
      if (value === undefined) continue
      const donor = donors.get(cell)
      const patch = isCopy
        ? this.createContent(source, value, name, position, !newRowCells.has(cell))
        : donor
          ? {
              html: this.source.getContent(this.source.getCell(donor)),
              tokens: tokenizeValue(value),
              tables: [],
              position,
            }
          : this.patchContent(source!, value, name, position)
      if (patch) patches.set(cell, patch)
    }
    const hasGeneratedCells = cells.some(({ source }) => source && this.source.getCell(source).start < 0)
    const changesShape =
      plan.columns ||
      plan.rows.length !== grid.rows.length ||
      plan.rows.some((row, y) => row.isCopy || row.sourceIndex !== y)
    if (
      hasGeneratedCells &&
      (changesShape ||
        [...patches.keys()].some(({ source }) => !source || this.source.getCell(source).start < 0))
    )
      throw createPatchError(
        'SHAPE_CHANGED',
        name,
        {},
        'its source omits some cells, so only the text of the others can be changed.',
      )

    const contents = new Map([...patches].map(([cell, { html }]) => [cell, html]))
    const edits = new RowWriter(this.source, grid, contents).writePlan(plan)
    const caption =
      change.caption === change.view.grid.caption
        ? undefined
        : this.patchCaption(grid, change.caption ?? '', name, edits)
    const rows = plan.rows.map((row) => row.cells)
    return { edits, expected: { name, rows, contents: patches, caption } }
  }

  private patchCaption(
    grid: Grid,
    value: Value,
    name: TableName,
    edits: TextEdit[],
  ): ContentPatch | undefined {
    const { source } = this
    const captionName = namePart(name, {}, 'caption')
    const node = source.contents.get(grid)?.node
    if (!node && value === '') return undefined
    const patch = node
      ? this.patchContent(grid, value, captionName, {})
      : this.createContent(undefined, value, captionName, {})
    if (!patch) return undefined
    const table = source.getTable(grid)
    const html = source.isAria(table)
      ? `<div role="caption">${patch.html}</div>`
      : `<caption>${patch.html}</caption>`
    edits.unshift(
      ...(node
        ? createMinimalEdits(node.contentStart, source.getContent(node), patch.html)
        : [{ from: table.contentStart, to: table.contentStart, text: html }]),
    )
    return patch
  }

  private createContent(
    template: GridCell | undefined,
    value: Value,
    name: TableName,
    position: CellPosition,
    isInSameRow = false,
  ): ContentPatch {
    const tokens = tokenizeValue(value)
    const placeholder = this.options.placeholders && listMarks(value).find(isPlaceholder)
    if (placeholder)
      throw createPatchError(
        'MARKUP_LOST',
        name,
        position,
        `the placeholder (${placeholder.href}) is in a new cell. Keep each placeholder in its own cell.`,
      )
    const content = template && value !== '' ? this.source.contents.get(template) : undefined
    const words = content
      ? readCellSource(this.source.markup, content.node, content.value, false).tokens.filter(
          (token) => !isWhitespace(token),
        )
      : []
    const path = (words[0]?.path ?? [])
      .filter(
        (wrapper) =>
          (FORMATTING_ELEMENT.test(wrapper.name) || (isInSameRow && EMPHASIS_ELEMENT.test(wrapper.name))) &&
          !wrapper.marks.some(({ kind }) => DEFAULT_KINDS.has(kind)) &&
          !words[0]!.isDecoded &&
          words.every((word) => word.path.includes(wrapper) && !word.atom && !word.table),
      )
      .map((wrapper) => ({
        ...wrapper,
        startTag: copyStartTag(wrapper.startTag),
        endTag: `</${wrapper.name}>`,
      }))
    const html = serializeCellContent(content ? removeGeneratedText(value, content.node) : value)
    return {
      html: serializeFragments([{ html, path: /<(?:pre|table)>/.test(html) ? [] : path }]),
      tokens,
      tables: [],
      position,
    }
  }

  /** Returns undefined if the content is unchanged. */
  private patchContent(
    key: ContentKey,
    value: Value,
    name: TableName,
    position: CellPosition,
  ): ContentPatch | undefined {
    const { source, options } = this
    const { node, value: oldValue } = source.contents.get(key)!
    const editable = options.placeholders?.get(key)
    if (value === oldValue && !(editable && options.requiresPlaceholders)) return undefined
    const marks = listMarks(value)
    const usesPlaceholders =
      options.placeholders && (marks.some(isPlaceholder) || (editable && options.requiresPlaceholders))
    const notatedKinds = new Set<MarkKind>(DEFAULT_KINDS)
    if (
      options.showsEmphasis ||
      (!usesPlaceholders && marks.some(({ kind }) => kind === 'b' || kind === 'i'))
    )
      notatedKinds.add('b').add('i')
    if (!usesPlaceholders && marks.some(({ kind }) => kind === 'a')) notatedKinds.add('a')

    const tokens = tokenizeValue(value)
    const oldTokens = tokenizeValue(usesPlaceholders && editable ? editable.value : oldValue)
    const tablePatches = this.patchNestedTables(oldTokens, tokens, name, position)
    const isUnchanged =
      getSignature(tokens) ===
        getSignature(
          usesPlaceholders && editable ? oldTokens : oldTokens.map((token) => keepMarks(token, notatedKinds)),
        ) || options.isOtherReading?.(key, value)
    const tables = tablePatches.map(({ expected }) => expected)
    if (isUnchanged) {
      const edits = tablePatches.flatMap((patch) => patch.edits)
      return edits.length === 0
        ? undefined
        : {
            html: applyTextEdits(source.getContent(node), edits, node.contentStart),
            tokens: undefined,
            tables,
            position,
          }
    }
    if (options.mayBeHidden) {
      const readSource = (): CellSource => readCellSource(source.markup, node, oldValue, false)
      checkHiddenText(readSource, [oldTokens, tokens], options.mayBeHidden, name, position)
    }
    const oldTables = oldTokens.filter(({ table }) => table).map(({ table }) => source.getTable(table!))
    const tableMarkups = tokens
      .filter(({ table }) => table)
      .map(({ table }, index) => {
        const { start, end } = oldTables[index] ?? {}
        return start === undefined
          ? serializeHtml(table!)
          : applyTextEdits(source.markup.slice(start, end), tablePatches[index]!.edits, start)
      })
    const placeholders = usesPlaceholders
      ? (editable ?? { firstNumber: Number.POSITIVE_INFINITY })
      : undefined
    const edit = {
      markup: source.markup,
      cell: node,
      oldValue,
      tokens,
      notatedKinds,
      placeholders,
      tables: tableMarkups,
    }
    try {
      const html = patchCell(edit)
      // Text in a cell that is struck through as a whole cannot lose that mark.
      const ignoredKinds = node.role === Role.Cell ? node.marks.map(({ kind }) => kind) : []
      return { html, tokens: edit.tokens, ignoredKinds, tables, position }
    } catch (error) {
      if (!(error instanceof CellFault)) throw error
      const advice = {
        ambiguous: options.getAdvice(key),
        placeholder: 'Use each placeholder of a cell exactly once, around its new words.',
        control: 'Keep its text.',
      }[error.kind]
      const cellText = JSON.stringify(getTokensText(oldTokens).slice(0, 60))
      throw createPatchError(
        'MARKUP_LOST',
        name,
        position,
        `in the cell ${cellText}, ${error.description}. ${advice}`,
      )
    }
  }

  private patchNestedTables(
    oldTokens: Token[],
    tokens: Token[],
    name: TableName,
    position: CellPosition,
  ): TablePatch[] {
    const [oldTables, tables] = [oldTokens, tokens].map((list) =>
      list.filter(({ table }) => table).map(({ table }) => table),
    ) as [Grid[], Grid[]]
    if (oldTables.length > 0 && oldTables.length !== tables.length)
      throw createPatchError(
        'MARKUP_LOST',
        name,
        position,
        `the cell must keep its ${oldTables.length === 1 ? 'nested table' : `${oldTables.length} nested tables`}.`,
      )
    return oldTables.map((table, index) =>
      this.patchGrid(table, tables[index]!, namePart(name, position, `nested table ${index + 1}`)),
    )
  }
}
