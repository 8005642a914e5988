// Writes a color name into each cell whose only content is its background color, as in a schedule or a risk matrix.
// A color that decorates a header, a row or a column is not content.

import type { Grid, GridCell } from '../../../model/grid'
import { Attribute, type Attributes } from '../parser/attributes'
import { type ColorName, findColorName } from './color-names'
import { isThin } from './pictures'

/** The upper bound of the lightness of each shade. */
const SHADES = Object.entries({
  'very dark ': 0.2,
  'dark ': 0.38,
  '': 0.65,
  'light ': 0.83,
  'very light ': Infinity,
})

export function getBackgroundColor(attributes: Attributes): string | undefined {
  return attributes.style.backgroundColor ?? attributes.getValue(Attribute.Bgcolor)
}

/** Collects the background colors of the cells of one table. */
export class CellColors {
  private readonly cells: GridCell[] = []
  private readonly colors: string[] = []
  /** The indexes in `cells` of those whose color may be content. */
  private readonly candidateIndexes: number[] = []

  /** `attributes` are those of the element that has `color`, or `undefined` if that is the row. */
  addCell(cell: GridCell, color: string, attributes: Attributes | undefined): void {
    // The height of a cell is only a minimum.
    if (cell.value === '' && !cell.th && attributes !== undefined && !isThin(attributes, 'width'))
      this.candidateIndexes.push(this.cells.length)
    this.cells.push(cell)
    this.colors.push(color)
  }

  /** Sets the value of each cell whose color is content. */
  writeColorNames(grid: Grid): void {
    let candidates = this.findCandidates(grid)
    if (candidates.length === 0) return
    const colorByCell = this.resolveColors()
    candidates = candidates.filter((cell) => colorByCell.has(cell))
    if (candidates.length > 0) candidates = removeRowDecoration(candidates, grid, colorByCell)
    if (candidates.length > 0) candidates = removeColumnDecoration(candidates, grid, colorByCell)
    const labels = createLabels(new Set(candidates.map((cell) => colorByCell.get(cell)!)))
    for (const cell of candidates) cell.value = labels.get(colorByCell.get(cell)!)!
  }

  /** Omits the header, and the rows that have one color throughout. This leaves no cell of a striped table. */
  private findCandidates({ rows, headerRows }: Grid): GridCell[] {
    const { cells, colors } = this
    const candidates: GridCell[] = []
    // The cells before `runEnd` have the row and the color of the last candidate.
    let runEnd = 0
    let fillsRow = false
    for (const index of this.candidateIndexes) {
      const cell = cells[index]!
      if (index >= runEnd) {
        const isInRun = (other: number) => cells[other]!.y === cell.y && colors[other] === colors[index]
        let runStart = index
        while (runStart > 0 && isInRun(runStart - 1)) runStart--
        runEnd = index + 1
        while (runEnd < cells.length && isInRun(runEnd)) runEnd++
        fillsRow = runEnd - runStart === rows[cell.y]!.length
      }
      if (!fillsRow && cell.y >= headerRows) candidates.push(cell)
    }
    return candidates
  }

  /** Omits white and invalid colors. Different notations of one color share one object. */
  private resolveColors(): ColorMap {
    const namesBySource = new Map<string, ColorName | undefined>()
    const uniqueNames = new Map<string, ColorName>()
    const resolveColor = (source: string): ColorName | undefined => {
      const color = findColorName(source.trim().toLowerCase())
      return color && uniqueNames.getOrInsert(`${color.name} ${color.lightness}`, color)
    }
    const colorByCell: ColorMap = new Map()
    this.cells.forEach((cell, index) => {
      const color = namesBySource.getOrInsertComputed(this.colors[index]!, resolveColor)
      if (color) colorByCell.set(cell, color)
    })
    return colorByCell
  }
}

type ColorMap = Map<GridCell, ColorName>

const hasText = (cell: GridCell): boolean => cell.value !== ''

/** Returns the color of more than half of `cells`, if there is one. */
function findMajorityColor(cells: readonly GridCell[], colorByCell: ColorMap): ColorName | undefined {
  const counts = new Map<ColorName | undefined, number>()
  for (const cell of cells) {
    const color = colorByCell.get(cell)
    const count = (counts.get(color) ?? 0) + 1
    if (count * 2 > cells.length) return color
    counts.set(color, count)
  }
  return undefined
}

/** Removes the cells of stripes, which have the color of their row's text, and of rules, which have no text. */
function removeRowDecoration(candidates: GridCell[], grid: Grid, colorByCell: ColorMap): GridCell[] {
  const stripeColors = new Set<ColorName | undefined>()
  let hasSeenText = false
  const rowColors = grid.rows.map((row) => {
    const textCells = row.filter(hasText)
    if (textCells.length === 0) {
      const colors = new Set(row.flatMap((cell) => colorByCell.get(cell) ?? []))
      return colors.size === 1 ? [...colors][0] : undefined
    }
    const isHeader = !hasSeenText || textCells.every((cell) => cell.th)
    hasSeenText = true
    const color = findMajorityColor(textCells, colorByCell)
    const isFilled = row.every((cell) => colorByCell.get(cell) === color)
    // A bar of a schedule can have the color of its label, or of the header.
    if (textCells.length === 1 && !isFilled) return undefined
    if (!isHeader) stripeColors.add(color)
    return color
  })
  // A table that colors its text cells individually, such as a risk matrix, can have a row of one color by chance.
  const isStriped = stripeColors.difference(new Set([undefined])).size <= 2
  return candidates.filter((cell) => {
    const color = colorByCell.get(cell)
    return color !== rowColors[cell.y] && !(isStriped && stripeColors.has(color))
  })
}

/** Removes the cells of shaded columns, and of vertical rules, which have one color and no text. */
function removeColumnDecoration(candidates: GridCell[], grid: Grid, colorByCell: ColorMap): GridCell[] {
  const columns = Map.groupBy(grid.rows.flat(), (cell) => cell.x)
  return [...Map.groupBy(candidates, (cell) => cell.x)].flatMap(([x, columnCandidates]) => {
    const textCells = columns.get(x)!.filter((cell) => hasText(cell) && cell.colspan === 1)
    if (textCells.length === 0) {
      const colors = new Set(columnCandidates.map((cell) => colorByCell.get(cell)))
      const isRule = colors.size === 1 && columnCandidates.length >= columns.get(x)!.length - 1
      return isRule ? [] : columnCandidates
    }
    // The first text cell is the header.
    const shadeColor = textCells.length > 2 ? findMajorityColor(textCells.slice(1), colorByCell) : undefined
    return columnCandidates.filter((cell) => colorByCell.get(cell) !== shadeColor)
  })
}

/** Returns `[green]` for each color, or `[light green]` and `[dark green]` where one name has several shades. */
function createLabels(colors: Set<ColorName>): Map<ColorName, string> {
  const labels = new Map<ColorName, string>()
  const getShade = ({ lightness }: ColorName): string => SHADES.find(([, max]) => lightness < max)![0]
  for (const [name, group] of Map.groupBy(colors, (color) => color.name)) {
    const hasShades = new Set(group.map(getShade)).size > 1
    for (const color of group) labels.set(color, `[${hasShades ? getShade(color) : ''}${name}]`)
  }
  return labels
}
