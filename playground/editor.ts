// The state of the page: the input, the edit of its grid text and the undo history. Each change becomes one request.

import { normalizeLineEndings } from '../src/util/lines'
import { getElement, getInput, getSelect } from './dom'
import { EXAMPLES } from './examples'
import type { ConversionRequest, ConversionResult, InputFormat } from './messages'
import { setCopyText, setPaneText } from './text-pane'
import type { Input } from './transfer'
import {
  clearOutput,
  mirrorGridText,
  renderDocument,
  renderStatus,
  renderTable,
  renderTablePicker,
  setBusy,
} from './view'
import { requestConversion } from './worker-client'

const TYPING_DEBOUNCE_MS = 150
const MAX_UNDO_STEPS = 20
const SCROLLED_PANES = ['grid-editor', 'restored', 'json', 'markdown', 'chunks']

const gridEditor = getElement<HTMLTextAreaElement>('grid')

/** What the input pane shows. */
let input: Input = {}
/** Each keystroke is applied to the input as it was before the first, so an intermediate text loses no markup. */
let editBase: ConversionRequest | undefined
/** The request whose result is on the page. */
let shownRequest: ConversionRequest | undefined
const undoStack: Input[] = []
/** Grid text of one column with no header looks like prose, so the page recognizes what it wrote. */
const ownGridTexts = { shown: '', copied: '' }
let debounceTimer: number | undefined
let latestRender: Promise<void> | undefined

export const isExampleShown = (): boolean => EXAMPLES.some(({ source }) => source === input.text)

export function setCopiedGridText(text: string): void {
  ownGridTexts.copied = text
}

function createRequest(): ConversionRequest {
  if (editBase) return { ...editBase, editedGridText: gridEditor.value }
  return {
    input: input.text ?? input.file ?? '',
    encoding: getSelect('encoding').value || undefined,
    format: (getSelect('format').value as InputFormat) || input.format,
    options: {
      links: getInput('links').checked,
      emphasis: getInput('emphasis').checked,
      tidy: getInput('tidy').checked,
    },
    view: getInput('document-view').checked ? 'document' : 'table',
    tableIndex: Math.max(getSelect('table-picker').selectedIndex, 0),
    editedGridText: undefined,
    useShortKeys: getInput('short-keys').checked,
    maxTokens: getInput('max-tokens').valueAsNumber,
  }
}

function setInput(next: Input): void {
  input = next
  setPaneText('source', input.text ?? '')
  renderInputControls()
}

function renderInputControls(): void {
  getElement('encoding').parentElement!.hidden = !input.file
  getElement('file-name').textContent = input.file?.name ?? ''
  getElement('undo').hidden = undoStack.length === 0
  EXAMPLES.forEach(({ source }, index) => {
    getElement('examples').children[index]!.ariaPressed = String(source === input.text)
  })
}

function renderResult(request: ConversionRequest, result: ConversionResult): void {
  const { text, editedFormat, table, error } = result
  if (text !== undefined) setInput(editedFormat ? { text, format: editedFormat } : { ...input, text })
  if (editedFormat && getSelect('format').value) getSelect('format').value = editedFormat
  shownRequest = table && { ...request, input: text ?? request.input, tableIndex: result.tableIndex! }
  ownGridTexts.shown = table?.gridText ?? ownGridTexts.shown
  renderStatus(result.summary, error)
  if (!editBase) {
    renderTablePicker(result.tableLabels ?? [], result.tableIndex ?? 0)
    for (const id of SCROLLED_PANES) getElement(id).scrollTo(0, 0)
  }
  getElement<HTMLFieldSetElement>('options').disabled = result.isDocument === false
  if (table) renderTable(table)
  else if (result.document) renderDocument(result.document)
  else clearOutput(editBase !== undefined)
  if (!table && !editBase) gridEditor.readOnly = true
  setBusy(false)
}

function startBusy(): void {
  setBusy(true)
  // The grid text on the page no longer belongs to the input.
  if (!editBase) gridEditor.readOnly = true
}

function render(): Promise<void> {
  clearTimeout(debounceTimer)
  debounceTimer = undefined
  startBusy()
  const request = createRequest()
  latestRender = requestConversion(request).then((result) => {
    if (result && debounceTimer === undefined) renderResult(request, result)
  })
  return latestRender
}

function scheduleRender(): void {
  startBusy()
  clearTimeout(debounceTimer)
  debounceTimer = window.setTimeout(render, TYPING_DEBOUNCE_MS)
}

/** Renders with the current controls, after any pending edit has reached the input. */
export async function applyControls(): Promise<void> {
  if (editBase) await (debounceTimer === undefined ? latestRender : render())
  editBase = undefined
  await render()
}

function pushUndoStep(): void {
  if (!input.text || input === undoStack.at(-1)) return
  undoStack.push(input)
  undoStack.splice(0, undoStack.length - MAX_UNDO_STEPS)
}

function showInput(next: Input): void {
  editBase = undefined
  getSelect('format').value = ''
  setInput(next)
  getElement('source').scrollTo(0, 0)
  renderTablePicker([], 0)
  renderStatus()
  clearOutput()
  void render()
}

export function replaceInput(next: Input): void {
  pushUndoStep()
  getSelect('encoding').value = ''
  const content = normalizeLineEndings(next.text ?? '').trim()
  const isOwnGridText = content !== '' && Object.values(ownGridTexts).some((text) => text.trim() === content)
  showInput(isOwnGridText ? { ...next, format: 'compact' } : next)
}

export function undoReplacement(): void {
  const previous = undoStack.pop()
  if (previous) showInput(previous)
}

export function applyEncoding(): void {
  showInput({ ...input, text: undefined })
}

/** `isReplacement` is true if nothing of the previous text remains, so that its format no longer applies. */
export function applySourceText(text: string, isReplacement: boolean): void {
  editBase = undefined
  input = { text, format: isReplacement ? undefined : input.format }
  setCopyText('source', text)
  renderInputControls()
  scheduleRender()
}

export function applyGridText(): void {
  mirrorGridText()
  if (!editBase) {
    pushUndoStep()
    editBase = shownRequest
  }
  scheduleRender()
}
