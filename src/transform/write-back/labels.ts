// Resolves the label of a row or the name of a column to its index. A label must fit exactly one.

import { countLabelColumns } from '../../analysis/row-labels'
import { createColumnNames, flattenGrid } from '../../model/flatten'
import type { Grid } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import type { Value } from '../../model/value'
import { getValueText } from '../../model/value-text'
import { describeValue } from '../../util/validation'
import { isSimilarText } from './align'

const MAX_LISTED_CANDIDATES = 12

export const collapseSpaces = (text: string): string => text.replace(/\s+/g, ' ').trim()
const foldLabel = (text: string): string => text.replace(/\s+/g, '').toLowerCase()

/** Returns the spellings that a model may use for a value: its plain text first. */
export type SpellValue = (value: Value) => string[]

export class LabelIndex {
  private lookups: Map<string, number[]>[] | undefined = undefined
  private names: string[] = []

  /** `listTiers` returns, from the most to the least exact kind of label, the labels of each row or column. */
  constructor(
    private readonly noun: 'row' | 'column',
    private readonly count: number,
    private readonly listTiers: () => [names: string[], ...tiers: string[][][]],
  ) {}

  /** Returns the index, or a message that lists the candidates. */
  resolve(label: number | string): number | string {
    const { noun, count } = this
    if (typeof label === 'number')
      return label < count ? label : `there is no ${noun} ${label}. The ${noun}s are 0 to ${count - 1}.`
    this.lookups ??= this.createLookups()
    const keys = [collapseSpaces(label), foldLabel(label)]
    const matches = this.lookups
      .map((lookup, index) => lookup.get(keys[2 * index < this.lookups!.length ? 0 : 1]!))
      .find(Boolean)
    if (matches?.length === 1) return matches[0]!
    const formatCandidates = (indexes: number[]): string =>
      indexes
        .slice(0, MAX_LISTED_CANDIDATES)
        .map((index) => `${index} ${JSON.stringify(this.names[index]!.slice(0, 80))}`)
        .join(', ') +
      (indexes.length > MAX_LISTED_CANDIDATES ? `, and ${indexes.length - MAX_LISTED_CANDIDATES} more` : '')
    if (matches)
      return `${describeValue(label)} fits ${matches.length} ${noun}s. Use the index of one: ${formatCandidates(matches)}.`
    const isNear = (index: number): boolean =>
      foldLabel(this.names[index]!).includes(keys[1]!) ||
      isSimilarText(this.names[index]!.split(' / ')[0]!, label.slice(0, 200))
    const indexes = [...this.names.keys()]
    const candidates = [...new Set([...indexes.filter(isNear), ...indexes])]
    return `no ${noun} is named ${describeValue(label)}. Use the name or index of one: ${formatCandidates(candidates)}.`
  }

  /** Returns a lookup for each tier by exact label, then one for each tier by folded label. */
  private createLookups(): Map<string, number[]>[] {
    const [names, ...tiers] = this.listTiers()
    this.names = names.map(collapseSpaces)
    return [collapseSpaces, foldLabel].flatMap((normalize) =>
      tiers.map((tier) => {
        const lookup = new Map<string, number[]>()
        tier.forEach((labels, index) => {
          for (const key of new Set(labels.map(normalize)))
            if (key !== '') lookup.getOrInsert(key, []).push(index)
        })
        return lookup
      }),
    )
  }
}

export function indexRows(grid: Grid, spellValue: SpellValue): LabelIndex {
  const { slots } = getSlotMap(grid)
  return new LabelIndex('row', slots.length, () => {
    const labelCount = Math.max(1, countLabelColumns(grid))
    const rows = slots.map((row) =>
      [...new Set(row)].filter((cell) => cell !== undefined).filter(({ value }) => value !== ''),
    )
    const labels = rows.map((cells) => {
      const labelCells = cells.filter((cell, index) => index === 0 || cell.x < labelCount)
      const path = labelCells.map(({ value }) => getValueText(value)).join(' / ')
      return [path, ...labelCells.flatMap(({ value }) => spellValue(value))]
    })
    const names = rows.map((cells) =>
      cells
        .slice(0, Math.max(labelCount, 2))
        .map(({ value }) => getValueText(value))
        .join(' / '),
    )
    const keepRows = (isHeader: boolean): string[][] =>
      labels.map((list, y) => (y < grid.headerRows === isHeader ? list : []))
    return [names, keepRows(false), keepRows(true), names.map((name) => [name])]
  })
}

export function indexColumns(grid: Grid, spellValue: SpellValue): LabelIndex {
  const { columns, slots } = getSlotMap(grid)
  return new LabelIndex('column', columns.length, () => {
    const paths = flattenGrid(grid).columns
    const names = createColumnNames(paths)
    // If no header was inferred, a model still takes the first row for one.
    const headerRows = slots.slice(0, grid.headerRows || 1)
    const headerTexts = columns.map((_, index) =>
      headerRows.flatMap((row) => spellValue(row[index]?.value ?? '')),
    )
    return [names, names.map((name) => [name]), headerTexts]
  })
}
