// Answers the questions that matching rows and detecting the notation of a reply ask about marks and markup.

import type { Grid } from '../../../model/grid'
import type { Mark, Value } from '../../../model/value'
import type { MarkupInspector } from '../../../transform/write-back/comparison'
import { createOwnMarkupReader } from './own-markup'
import { type EditableContents, isPlaceholder } from './placeholders'
import type { TableSource } from './table-source'
import { listCellTree, tokenizeValue } from './tokens'

/** Returns the marks of `value`, without those of its nested tables. */
export function listMarks(value: Value): Mark[] {
  return typeof value === 'string' ? [] : [...new Set(tokenizeValue(value).flatMap(({ marks }) => marks))]
}

/** Returns the caption and cell values of `grid` and of the tables nested in it. */
export function listValues(grid: Grid): Value[] {
  const values: Value[] = []
  const addValue = (value: Value): void => {
    values.push(value)
    if (typeof value !== 'string') for (const { table } of tokenizeValue(value)) if (table) addTable(table)
  }
  const addTable = ({ caption = '', rows }: Grid): void => {
    addValue(caption)
    for (const row of rows) for (const { value } of row) addValue(value)
  }
  addTable(grid)
  return values
}

const listTargets = (value: Value): string[] => listMarks(value).flatMap(({ href }) => href ?? [])
const listSourceValues = ({ contents }: TableSource): Value[] =>
  [...contents.values()].map(({ value }) => value)

/** With `links`, a numeric target can also be a real one. Placeholders include one that the original lacks. */
export function hasPlaceholders(edited: Grid, getSource: () => TableSource): boolean {
  const numbers = listValues(edited)
    .filter((value) => typeof value !== 'string')
    .flatMap(listMarks)
    .filter(isPlaceholder)
  const targets = new Set(numbers.length > 0 ? listSourceValues(getSource()).flatMap(listTargets) : [])
  return numbers.some(({ href }) => !targets.has(href!))
}

/** Whether `edited` was read with `emphasis`, as opposed to having bold or italic added to a few cells. */
export function showsEmphasis(edited: Grid, source: TableSource): boolean {
  const countEmphasized = (values: Value[]): number =>
    values.filter((value) => listMarks(value).some(({ kind }) => kind === 'b' || kind === 'i')).length
  const count = countEmphasized(listValues(edited))
  return count > 0 && 2 * count > countEmphasized(listSourceValues(source)) + 1
}

export function createInspector(
  source: TableSource,
  placeholders: EditableContents | undefined,
): MarkupInspector {
  return {
    ...createOwnMarkupReader(source),
    getSourceLinks: (cell) =>
      listCellTree(cell).flatMap((part) =>
        listTargets((placeholders ?? source.contents).get(part)?.value ?? ''),
      ),
    getEditedLinks: (cell) => listCellTree(cell).flatMap(({ value }) => listTargets(value)),
  }
}
