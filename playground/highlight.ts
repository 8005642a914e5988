// Keeps one cell highlighted in the grid text, the JSON and the restored table.

import type { Grid, GridCell } from '../src/model/grid'
import { getHeaderCells, getSlotMap } from '../src/model/slot-map'
import { getValueText } from '../src/model/value-text'
import { getElement } from './dom'

let renderedTable: { grid: Grid; cells: GridCell[] } | undefined
let currentCell: GridCell | undefined

/** An element with `data-cell="N"` belongs to the Nth cell of `grid`. */
export function setHighlightGrid(grid: Grid | undefined): void {
  renderedTable = grid && { grid, cells: grid.rows.flat() }
  currentCell = undefined
  getElement('position').textContent = grid ? 'Point at a cell to find it in each format.' : ''
}

/** Highlights the cell that contains `target`, and scrolls the other panes to it. */
export function highlightTarget(target: Element): void {
  const cellIndex = target.closest<HTMLElement>('[data-cell]')?.dataset.cell
  if (renderedTable && cellIndex)
    highlightCell(renderedTable.cells[Number(cellIndex)]!, target.closest('section'))
}

/** Moves the highlight to the neighbouring cell, or to the first if there is none yet. */
export function moveHighlight(deltaX: number, deltaY: number): void {
  if (!renderedTable) return
  const { columns, slots } = getSlotMap(renderedTable.grid)
  let next = currentCell ?? renderedTable.cells[0]
  for (
    let y = currentCell?.y ?? 0, column = columns.indexOf(currentCell?.x ?? 0);
    next && next === currentCell;
  ) {
    y += deltaY
    column += deltaX
    next = slots[y]?.[column]
  }
  if (next) highlightCell(next, null)
}

function highlightCell(cell: GridCell, fixedSection: Element | null): void {
  if (cell === currentCell || !renderedTable) return
  currentCell = cell
  for (const node of document.querySelectorAll('.current')) node.classList.remove('current')
  for (const pane of ['grid-editor', 'json', 'restored'].map(getElement)) {
    const cellElements = pane.querySelectorAll(`[data-cell="${renderedTable.cells.indexOf(cell)}"]`)
    for (const node of cellElements) node.classList.add('current')
    if (cellElements[0] && !fixedSection?.contains(pane)) scrollPaneTo(cellElements[0], pane)
  }
  getElement('position').textContent = describePosition(cell, renderedTable.grid)
}

/** Scrolls only `pane`. `scrollIntoView` would also scroll the page, moving the pointer's target. */
function scrollPaneTo(node: Element, pane: Element): void {
  const inner = node.getBoundingClientRect()
  const outer = pane.getBoundingClientRect()
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    pane.scrollTop += inner.top - outer.top - outer.height / 3
  if (inner.left < outer.left || inner.right > outer.right)
    pane.scrollLeft += inner.left - outer.left - outer.width / 3
}

function describePosition(cell: GridCell, grid: Grid): string {
  const formatRange = (noun: string, start: number, span: number): string =>
    span === 1 ? `${noun} ${start + 1}` : `${noun}s ${start + 1}–${start + span}`
  const path = getHeaderCells(grid, getSlotMap(grid).columns.indexOf(cell.x))
    .filter(({ x, y, colspan }) => y < cell.y && x + colspan >= cell.x + cell.colspan)
    .map(({ value }) => getValueText(value))
    .filter(Boolean)
  const headerSuffix = path.length > 0 ? `, under ${path.join(' › ')}` : ''
  return `${formatRange('Row', cell.y, cell.rowspan)}, ${formatRange('column', cell.x, cell.colspan)}${headerSuffix}`
}
