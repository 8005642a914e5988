// An edited table beside the view of its original: what matching their rows and matching their columns share.

import type { Grid, GridCell } from '../../model/grid'
import { getSlotMap, type SlotMap } from '../../model/slot-map'
import { getValueText } from '../../model/value-text'
import { describeValue } from '../../util/validation'
import { createPatchError, type TableName } from './errors'
import { findAmbiguity, type LineReader } from './line-evidence'
import type { OwnMarkupReader } from './line-markup'
import type { LineMatcher } from './match-lines'
import type { TableView } from './view'

/** What the matching needs to know about the markup of a cell. */
export interface MarkupInspector extends OwnMarkupReader {
  /** The placeholder numbers or link targets that an unedited copy of a source cell has. */
  getSourceLinks: (cell: GridCell) => string[]
  getEditedLinks: (cell: GridCell) => string[]
}

const IGNORABLE_CHARACTER = /[\s*\u00ad\u200b.,']/
const MAX_NAMED_LINES = 4
export const SHAPE_ADVICE =
  'Add, remove or reorder them in one reply and change their text in another, shrink the document with the option "editable", or use applyEdits.'

/** Ignores whitespace, image placeholders and the separators of a number, which a translation changes. */
export function getCellKey(cell: Pick<GridCell, 'value'> | undefined): string {
  const text = getValueText(cell?.value ?? '')
  if (!IGNORABLE_CHARACTER.test(text)) return text
  const key = text.replace(/[\s*\u00ad\u200b]+/g, '')
  return /\d/.test(key) && !/[a-z]/i.test(key) ? key.replace(/[.,']/g, '') : key
}

export const isFilled = (key: string): boolean => key !== ''

export class TableComparison {
  readonly oldSlots: SlotMap['slots']
  readonly newSlots: SlotMap['slots']
  readonly oldKeys: string[][]
  readonly newKeys: string[][]

  constructor(
    readonly view: TableView,
    readonly edited: Grid,
    readonly inspector: MarkupInspector,
    readonly tableName: TableName,
  ) {
    this.oldSlots = getSlotMap(view.grid).slots
    this.newSlots = getSlotMap(edited).slots
    this.oldKeys = this.oldSlots.map((row) => row.map(getCellKey))
    this.newKeys = this.newSlots.map((row, y) =>
      row.map((cell, x) =>
        cell && cell.value === this.oldSlots[y]?.[x]?.value ? this.oldKeys[y]![x]! : getCellKey(cell),
      ),
    )
  }

  /** Replies sort rows far more often than they exchange columns, so a column without markup is taken to stay. */
  checkGuesses(matcher: LineMatcher, reader: LineReader, noun: 'row' | 'column'): void {
    const ambiguity = findAmbiguity(matcher, reader, noun === 'row')
    if (!ambiguity) return
    const { oldIndexes, newIndex } = ambiguity
    const names = oldIndexes
      .slice(0, MAX_NAMED_LINES)
      .map((index) => `${noun} ${index + 1} (${describeValue(reader.readOld(index).label)})`)
    if (oldIndexes.length > MAX_NAMED_LINES) names.push(`${oldIndexes.length - MAX_NAMED_LINES} more`)
    if (oldIndexes.length === 1) names.push(`a new ${noun}`)
    const description = `no unchanged text shows whether this is the original's ${names.join(' or ')}, which differ in their links, images or ids. Shrink the document with the option "editable" (--editable) and keep its placeholders, or use applyEdits.`
    const position = noun === 'row' ? { row: newIndex + 1 } : { cell: newIndex + 1 }
    throw createPatchError('SHAPE_CHANGED', this.tableName, position, description)
  }

  hasMarkup(cell: GridCell | undefined): boolean {
    const origin = cell && this.view.getOrigin(cell)
    return origin !== undefined && this.inspector.getCellMarkup(origin.cell) !== ''
  }

  readonly listSourceLinks = (cell: GridCell | undefined): string[] => {
    const origin = cell && this.view.getOrigin(cell)
    return origin ? this.inspector.getSourceLinks(origin.cell) : []
  }
}
