// Renders the worker's results. Only the library's own HTML serialization is ever set as markup.

import type { GridCell } from '../src/model/grid'
import { formatCount } from '../src/util/pluralize'
import { createElement, formatNumber, getElement, getSelect } from './dom'
import { setHighlightGrid } from './highlight'
import type { DocumentResult, TableResult, TokenCount } from './messages'
import type { TextSpan } from './spans'
import { getPreview, MAX_SHOWN_LENGTH, setCopyText, setPaneText } from './text-pane'

const MAX_SHOWN_CHUNKS = 300
const OUTPUT_PANES = ['grid', 'json', 'markdown', 'chunks'] as const

export function setBusy(isBusy: boolean): void {
  getElement('panes').ariaBusy = String(isBusy)
  getElement('busy').hidden = !isBusy
}

export function renderStatus(summary = '', error?: string): void {
  getElement('summary').textContent = error ? '' : summary
  getElement('error').textContent = error ?? ''
  getElement('status').classList.toggle('has-error', error !== undefined)
}

/** With `keepsGridText`, the text that the user is typing stays, and only its Copy button is disabled. */
export function clearOutput(keepsGridText = false): void {
  for (const id of OUTPUT_PANES) (id === 'grid' && keepsGridText ? setCopyText : setPaneText)(id, '')
  for (const id of ['costs', 'restored', 'verdict', 'chunk-count']) getElement(id).replaceChildren()
  setHighlightGrid(undefined)
  mirrorGridText()
}

/** The grid editor is a transparent text area over a copy of its text, which has the colours and the cell spans. */
export function mirrorGridText(): void {
  const editor = getElement<HTMLTextAreaElement>('grid')
  getElement('grid-mirror').textContent = editor.value
  editor.scrollTo(0, 0)
}

/** Updates the picker in place: replacing or hiding it would lose the focus. */
export function renderTablePicker(labels: string[], selectedIndex: number): void {
  const picker = getSelect('table-picker')
  if (
    labels.length !== picker.length ||
    labels.some((label, index) => label !== picker[index]!.textContent)
  ) {
    picker.replaceChildren()
    for (const label of labels) picker.append(new Option(label))
  }
  picker.selectedIndex = selectedIndex
  picker.parentElement!.hidden = labels.length < 2
}

function renderTokenCounts(tokenCounts: TokenCount[]): void {
  const counts = tokenCounts.map(([, tokens]) => tokens)
  const bestIndex = counts.lastIndexOf(Math.min(...counts))
  const rows = tokenCounts.map(([name, tokens], index) => {
    const change = Math.round((tokens / counts[0]! - 1) * 100)
    const bar = createElement('dd', '', 'bar')
    bar.style.width = `${(tokens / Math.max(...counts)) * 100}%`
    const row = createElement('div', '', index === bestIndex ? 'best' : '')
    row.append(
      createElement('dt', name),
      bar,
      createElement('dd', `${formatNumber(tokens)} tokens`, 'tokens'),
      createElement('dd', change === 0 ? '' : `${change < 0 ? '−' : '+'}${Math.abs(change)}%`),
    )
    return row
  })
  getElement('costs').replaceChildren(...rows)
}

function renderSpans(id: string, spans: TextSpan[], indexByCell: Map<GridCell, string>): void {
  const pane = getElement(id)
  pane.replaceChildren()
  for (const { text, cell, kind } of spans) {
    const node = cell || kind ? createElement('span', text, kind) : new Text(text)
    if (cell) (node as HTMLElement).dataset.cell = indexByCell.get(cell)
    pane.append(node)
  }
}

export function renderTable(table: TableResult): void {
  renderTokenCounts(table.tokenCounts)
  const verdict = getElement('verdict')
  verdict.textContent = table.status
  verdict.className = table.isLossless ? 'same' : 'different'
  setPaneText('grid', table.gridText)
  const isEditable = table.gridText.length <= MAX_SHOWN_LENGTH
  getElement('grid-hint').hidden = !isEditable
  getElement('read-only-hint').hidden = isEditable
  mirrorGridText()
  setPaneText('json', table.json)

  const restored = getElement('restored')
  restored.innerHTML = table.html
  // No policy stops a browser from following a link, or from connecting ahead when the pointer is over one.
  for (const link of restored.querySelectorAll('a')) {
    link.title = link.getAttribute('href') ?? ''
    link.removeAttribute('href')
  }
  let cellIndex = 0
  restored.querySelectorAll(':scope > table > * > tr').forEach((row, y) => {
    row.classList.toggle('header', y < table.headerRows)
    for (const cell of row.children) cell.setAttribute('data-cell', String(cellIndex++))
  })
  setHighlightGrid(table.cells?.grid)
  if (!table.cells) return
  const { grid, gridSpans, jsonSpans } = table.cells
  const indexByCell = new Map(grid.rows.flat().map((cell, index) => [cell, String(index)]))
  // A line that ends in a backslash while it is being typed does not split into its own text.
  if (gridSpans.map(({ text }) => text).join('') === table.gridText)
    renderSpans('grid-mirror', gridSpans, indexByCell)
  renderSpans('json', jsonSpans, indexByCell)
}

export function renderDocument({ tokenCounts, markdown, chunks, chunkError }: DocumentResult): void {
  renderTokenCounts(tokenCounts)
  setPaneText('markdown', markdown)
  const list = getElement('chunks')
  list.replaceChildren(...(chunkError ? [createElement('p', chunkError, 'different')] : []))
  let shownLength = 0
  for (const [index, { text, tokens, headings, isTable }] of chunks.entries()) {
    if (index === MAX_SHOWN_CHUNKS || shownLength > MAX_SHOWN_LENGTH) {
      list.append(createElement('p', `${formatNumber(chunks.length - index)} more. Copy includes them.`))
      break
    }
    const title = createElement('h3')
    title.append(
      createElement('b', `${index + 1}. ${isTable ? 'Table' : 'Prose'}`),
      createElement('span', headings.join(' › ')),
      createElement('small', formatCount(tokens, 'token')),
    )
    const card = createElement('article', '', isTable ? 'table-chunk' : '')
    card.append(title, createElement('pre', getPreview(text)))
    list.append(card)
    shownLength += card.textContent.length
  }
  getElement('chunk-count').textContent = chunkError ? '' : formatNumber(chunks.length)
  const lines = chunks.map(({ text, tokens, headings }) => JSON.stringify({ text, tokens, headings }))
  setCopyText('chunks', lines.join('\n'))
}
