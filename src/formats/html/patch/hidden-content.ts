// A table that was shrunk with `css` lacks what that sheet hides. If the same sheet is not passed for write-back, the
// absence looks like a deletion. These checks refuse a deletion that is exactly the content of a class.

import type { Grid } from '../../../model/grid'
import { isBlank } from '../../../model/value-text'
import { type CellPosition, createPatchError, type TableName } from '../../../transform/write-back/errors'
import type { TablePlan } from '../../../transform/write-back/plan'
import type { SourceElement } from '../reader/source-tree'
import type { CellSource } from './cell-source'
import { isProtected } from './runs'
import type { TableSource } from './table-source'
import { readAttributes } from './tags'
import { getTokensText, type Token } from './tokens'

/** Whether a style sheet that write-back lacks may hide the elements of a class. */
export type ClassTest = (className: string) => boolean

const MAX_CLASSES = 16
const LINKED_SHEET = /<link\s[^<>]*stylesheet|@import\b/i
const HIDING_CLASS =
  /hid(?:e|den)|invisible|(?:^|[-_:])none|-only$|screen-?reader|off-?screen|sort-?key|collapsed?$|no-?print|mobile/i

/** Models do delete whole cells and rows, so those are suspect only if `document` links a sheet or the name says so. */
export function createClassTest(document: string): ClassTest {
  return LINKED_SHEET.test(document) ? () => true : (className) => HIDING_CLASS.test(className)
}

const listClasses = (tag: string): string[] => readAttributes(tag).get('class')?.match(/\S+/g) ?? []
const getVisibleText = (tokens: Token[]): string => getTokensText(tokens).replace(/\s+/g, '')

function throwHiddenContentError(name: TableName, position: CellPosition, className: string): never {
  const description = `it lacks exactly the content of the class "${className}", which a style sheet may have hidden. Pass the option "css" that the table was read with, or an empty one to confirm the deletion.`
  throw createPatchError('MARKUP_LOST', name, position, description)
}

/** `tokens` is the new value of the cell that `readSource` reads. */
export function checkHiddenText(
  readSource: () => CellSource,
  [oldTokens, tokens]: [Token[], Token[]],
  mayBeHidden: ClassTest,
  name: TableName,
  position: CellPosition,
): void {
  const text = getVisibleText(tokens)
  if (text.length >= getVisibleText(oldTokens).length) return
  const sourceTokens = readSource().tokens
  const wrappers = [...new Set(sourceTokens.flatMap(({ path }) => path))].filter(
    (wrapper) => wrapper.marks.length === 0 && !isProtected(wrapper),
  )
  const wrappersByClass = Map.groupBy(
    wrappers.flatMap((wrapper) => listClasses(wrapper.startTag).map((className) => ({ className, wrapper }))),
    ({ className }) => className,
  )
  for (const [className, members] of wrappersByClass.entries().take(MAX_CLASSES)) {
    const hiddenWrappers = new Set(members.map(({ wrapper }) => wrapper))
    const remainder = sourceTokens.filter(({ path }) => !path.some((wrapper) => hiddenWrappers.has(wrapper)))
    if (getVisibleText(remainder) === text && (text !== '' || mayBeHidden(className)))
      throwHiddenContentError(name, position, className)
  }
}

/** Refuses removed rows and columns if a class of their cells, rows or row groups is on no cell that remains. */
export function checkHiddenCells(
  source: TableSource,
  grid: Grid,
  plan: TablePlan,
  mayBeHidden: ClassTest,
  name: TableName,
): void {
  const keptCells = new Set(
    plan.rows.flatMap(({ cells }) => cells.map((cell) => !cell.isCopy && cell.source)),
  )
  const cells = grid.rows.flat().filter(({ value }) => !isBlank(value))
  const removedCells = cells.filter((cell) => !keptCells.has(cell))
  if (removedCells.length === 0) return
  const table = source.getTable(grid)
  const classesByNode = new Map<SourceElement, string[]>([[table, []]])
  const listInheritedClasses = (node: SourceElement): string[] =>
    classesByNode.getOrInsertComputed(node, () => [
      ...listClasses(source.getStartTag(node)).slice(0, MAX_CLASSES),
      ...listInheritedClasses(node.parent!),
    ])
  const keptClasses = new Set(
    cells.flatMap((cell) => (keptCells.has(cell) ? listInheritedClasses(source.getCell(cell)) : [])),
  )
  const hidingClasses = removedCells.map((cell) =>
    listInheritedClasses(source.getCell(cell)).find(
      (className) => !keptClasses.has(className) && mayBeHidden(className),
    ),
  )
  // A reply can remove a visible row as well, so a class whose name says that it hides needs no further evidence.
  const className = hidingClasses.includes(undefined)
    ? hidingClasses.find((other) => other !== undefined && HIDING_CLASS.test(other))
    : hidingClasses[0]
  if (className !== undefined) throwHiddenContentError(name, {}, className)
}
