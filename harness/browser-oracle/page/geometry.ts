// Runs in the page. Derives each cell's slots from its bounding box, never from its span attributes.

import type { RenderedCell } from '../rendered-table'

type SlotRange = Pick<RenderedCell, 'row' | 'column' | 'rowspan' | 'colspan'>

const getTop = (element: Element): number => element.getBoundingClientRect().top
const getLeft = (element: Element): number => element.getBoundingClientRect().left

export function setImportantStyles(element: HTMLElement, styles: Record<string, string>): void {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, 'important')
}

export function getRenderedRows(table: HTMLTableElement): HTMLTableRowElement[] {
  return [...table.rows].filter((row) => row.checkVisibility())
}

export function getRenderedCells(row: HTMLTableRowElement): HTMLTableCellElement[] {
  return [...row.cells].filter((cell) => cell.checkVisibility())
}

/** Empties the cells of `table`, and returns its rows from top to bottom and each cell's slots. */
export function measureTable(table: HTMLTableElement): {
  rows: HTMLTableRowElement[]
  slots: Map<Element, SlotRange>
} {
  const rows = getRenderedRows(table)
  const cells = rows.flatMap(getRenderedCells)
  setImportantStyles(table, {
    'table-layout': 'auto',
    'border-collapse': 'separate',
    'border-spacing': '2px',
    direction: 'ltr',
  })
  for (const row of rows) setImportantStyles(row, { height: '10px', position: 'static' })
  for (const cell of cells) {
    cell.replaceChildren()
    // These styles make a cell with `display: block` fill the anonymous cell box that the browser generates.
    setImportantStyles(cell, { position: 'static', margin: '0', width: 'auto', 'max-width': 'none' })
  }

  const columnEdges = measureColumnEdges(table, cells)
  rows.sort((a, b) => getTop(a) - getTop(b))
  const rowEdges = rows.map(getTop)
  const countEdgesBefore = (edges: number[], position: number) =>
    edges.filter((edge) => edge < position - 0.5).length
  const slots = new Map<Element, SlotRange>()
  for (const cell of cells) {
    const box = cell.getBoundingClientRect()
    const row = countEdgesBefore(rowEdges, box.top)
    const column = countEdgesBefore(columnEdges, box.left)
    slots.set(cell, {
      row,
      column,
      rowspan: countEdgesBefore(rowEdges, box.bottom) - row,
      colspan: countEdgesBefore(columnEdges, box.right) - column,
    })
  }
  return { rows, slots }
}

/** A column in which no cell is anchored has no width, so this appends a probe row with a cell in every column. */
function measureColumnEdges(table: HTMLTableElement, cells: Element[]): number[] {
  const probeRow = table.appendChild(document.createElement('tbody')).insertRow()
  const isProbeWideEnough = () => {
    const end = getLeft(probeRow.lastElementChild!)
    return cells.every((cell) => cell.getBoundingClientRect().right <= end)
  }
  do {
    const addedCellCount = Math.max(32, probeRow.cells.length)
    probeRow.insertAdjacentHTML('beforeend', '<td style="padding:2px"></td>'.repeat(addedCellCount))
  } while (!isProbeWideEnough() && probeRow.cells.length < 8192)
  return [...probeRow.cells].map(getLeft)
}
