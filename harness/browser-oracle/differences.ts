// Compares two rendered tables.

import { ANY_SYMBOL, type RenderedCell, type RenderedContent, type RenderedTable } from './rendered-table'

/** Returns one message for each difference, prefixed with `location`. */
export function diffTables(original: RenderedTable, restored: RenderedTable, location = 'table'): string[] {
  const formatPosition = ({ row, column }: RenderedCell) => `row ${row + 1}, column ${column + 1}`
  const formatSpan = ({ rowspan, colspan }: RenderedCell) => `${rowspan} by ${colspan}`
  return [
    ...diffProperty(location, 'row count', original.rowCount, restored.rowCount),
    ...diffProperty(location, 'cell count', original.cells.length, restored.cells.length),
    ...diffProperty(location, 'footer row count', original.footerRowCount, restored.footerRowCount),
    // A table without a `thead` may gain one, since its header is inferred.
    ...diffProperty(
      location,
      'header row count',
      original.headerRowCount || restored.headerRowCount,
      restored.headerRowCount,
    ),
    ...diffContent(original.caption, restored.caption, `${location}, caption`),
    ...original.cells.slice(0, restored.cells.length).flatMap((cell, index) => {
      const restoredCell = restored.cells[index]!
      const cellLocation = `${location}, ${formatPosition(cell)}`
      return [
        ...diffProperty(cellLocation, 'position', formatPosition(cell), formatPosition(restoredCell)),
        ...diffProperty(cellLocation, 'span', formatSpan(cell), formatSpan(restoredCell)),
        ...diffProperty(cellLocation, 'tag', cell.tag, restoredCell.tag),
        ...diffContent(cell, restoredCell, cellLocation),
      ]
    }),
  ]
}

function diffContent(original: RenderedContent, restored: RenderedContent, location: string): string[] {
  const commonTables = original.tables.slice(0, restored.tables.length)
  return [
    ...(isEquivalent(original, restored.text)
      ? []
      : diffProperty(location, 'text', original.text, restored.text)),
    ...diffProperty(location, 'nested table count', original.tables.length, restored.tables.length),
    ...commonTables.flatMap((table, index) =>
      diffTables(table, restored.tables[index]!, `${location}, table ${index + 1}`),
    ),
  ]
}

/** Whether `restoredText` names the symbols of `original`, or its graphics if it has no text. */
function isEquivalent({ text, graphics }: RenderedContent, restoredText: string): boolean {
  if (text.includes(ANY_SYMBOL))
    return new RegExp(`^${text.split(ANY_SYMBOL).map(RegExp.escape).join('.')}$`, 'u').test(restoredText)
  if (text !== '' || graphics === undefined) return false
  const isPlaceholder = /^\[.+\]$/.test(restoredText) && (graphics.hasPicture || graphics.hasColor)
  return isPlaceholder || graphics.names.includes(restoredText) || graphics.names.join(' ') === restoredText
}

function diffProperty<T>(location: string, property: string, original: T, restored: T): string[] {
  return original === restored
    ? []
    : [`${location}: ${property} ${JSON.stringify(original)} became ${JSON.stringify(restored)}`]
}
