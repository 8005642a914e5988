// Runs in the page: renders an HTML string and reports its tables.

import type { RenderedContent, RenderedTable } from '../rendered-table'
import { getRenderedCells, getRenderedRows, measureTable, setImportantStyles } from './geometry'
import { measureTextLayout, selectCharacter } from './text-layout'
import { EXTENSION_STYLES, encodeObjects, encodeText, findGraphics, getVisibleText } from './visible-text'

/** Loads `html` with its own style sheets, with top-level tables unhidden, and with every `details` open. */
export function loadHtml(html: string): void {
  const root = new DOMParser().parseFromString(`<!doctype html>${html}`, 'text/html').documentElement
  for (const element of root.querySelectorAll('link, meta, base, noscript')) element.remove()
  for (const details of root.querySelectorAll('details')) details.open = true
  const style = document.createElement('style')
  style.textContent = EXTENSION_STYLES
  root.append(style)
  document.documentElement.replaceWith(root)
  for (const table of findOutermostTables(root)) {
    for (let element: HTMLElement | null = table; element; element = element.parentElement) {
      const { display, visibility } = getComputedStyle(element)
      if (display === 'none') setImportantStyles(element, { display: element === table ? 'table' : 'block' })
      if (visibility !== 'visible') setImportantStyles(element, { visibility: 'visible' })
    }
  }
}

/** Returns the top-level tables. `markers` has the marker text of each `li`, which the DOM does not expose. */
export function observeTables(markers: string[]): RenderedTable[] {
  const root = document.body
  const insets = new Map([...root.querySelectorAll('td, th')].map((cell) => [cell, measureInset(cell)]))
  const graphics = new Map([...insets.keys()].map((cell) => [cell, findGraphics(cell)]))
  const { nodesAfterGap, offScreenNodes } = measureTextLayout(root)
  for (const node of nodesAfterGap) node.before(' ')
  for (const node of offScreenNodes) node.remove()
  encodeObjects(root)
  root.querySelectorAll('li').forEach((item, index) => {
    if (/[\p{L}\p{N}]/u.test(markers[index] ?? '')) insertListMarker(item, markers[index]!)
  })
  encodeText(root)

  function observeTable(table: HTMLTableElement): RenderedTable {
    const captions = [...table.querySelectorAll<HTMLElement>(':scope > caption')].filter((caption) =>
      caption.checkVisibility(),
    )
    const containers = [...captions, ...getRenderedRows(table).flatMap(getRenderedCells)]
    const nestedTables = new Map(
      containers.map((element) => [
        element,
        findOutermostTables(element).filter(isVisible).map(extractNestedTable),
      ]),
    )
    const readContent = (element: HTMLElement): RenderedContent => ({
      text: getVisibleText(element),
      tables: nestedTables.get(element)!,
      graphics: graphics.get(element),
    })
    const captionContents = captions.map(readContent)
    const cells = containers.slice(captions.length).map((cell) => ({ cell, ...readContent(cell) }))
    const { rows, slots } = measureTable(table)
    const countGroupRows = (name: string) => {
      const group = [...table.children].find((child) => child.localName === name && child.checkVisibility())
      return rows.filter((row) => row.parentElement === group).length
    }
    return {
      caption: {
        text: captionContents.flatMap(({ text }) => text || []).join('\n'),
        tables: captionContents.flatMap(({ tables }) => tables),
      },
      rowCount: rows.length,
      headerRowCount: countGroupRows('thead'),
      footerRowCount: countGroupRows('tfoot'),
      cells: cells
        .map(({ cell, ...cellContent }) => ({
          ...cellContent,
          ...slots.get(cell)!,
          tag: cell.localName,
          inset: insets.get(cell),
        }))
        .sort((a, b) => a.row - b.row || a.column - b.column),
    }
  }

  function extractNestedTable(table: HTMLTableElement): RenderedTable {
    const rendered = observeTable(table)
    const placeholder = document.createElement('div')
    placeholder.textContent = '⟦table⟧'
    placeholder.style.cssText = 'all:initial!important;display:block!important'
    table.replaceWith(placeholder)
    return rendered
  }

  return findOutermostTables(root).map(observeTable)
}

function findOutermostTables(container: Element): HTMLTableElement[] {
  const enclosingTable = container.closest('table')
  return [...container.querySelectorAll('table')].filter(
    (table) => table.parentElement!.closest('table') === enclosingTable,
  )
}

function isVisible(table: HTMLTableElement): boolean {
  return (
    table.checkVisibility({ visibilityProperty: true }) ||
    (table.checkVisibility() && getVisibleText(table) !== '')
  )
}

/** Inserts `marker` on the first line of `item`, even if that line is inside a child block. */
function insertListMarker(item: Element, marker: string): void {
  const first = findFirstCharacter(item)
  if (first) first.insertNode(new Text(marker))
  else item.prepend(marker)
}

function findFirstCharacter(element: Element): Range | undefined {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const node = walker.currentNode as Text
    const offset = node.data.search(/[^\s\u200b]/)
    if (offset < 0 || !node.parentElement!.checkVisibility({ visibilityProperty: true })) continue
    return selectCharacter(node, offset)
  }
  return undefined
}

function measureInset(cell: Element): number | undefined {
  const first = findFirstCharacter(cell)
  if (!first || /center|right|end/.test(getComputedStyle(first.startContainer.parentElement!).textAlign))
    return undefined
  // Text after a flag or an icon is not indented.
  const image = cell.querySelector('img')
  if (image && first.comparePoint(image, 0) < 0) return undefined
  return first.getBoundingClientRect().left - cell.getBoundingClientRect().left
}
