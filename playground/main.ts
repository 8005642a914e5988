// Connects the page's controls, pastes and drops to the editor.

import { createElement, getElement, getInput } from './dom'
import {
  applyControls,
  applyEncoding,
  applyGridText,
  applySourceText,
  isExampleShown,
  replaceInput,
  setCopiedGridText,
  undoReplacement,
} from './editor'
import { EXAMPLES } from './examples'
import { highlightTarget, moveHighlight } from './highlight'
import { connectCopyButtons, hasTypedChanges, MAX_SHOWN_LENGTH } from './text-pane'
import { createFileInput, isCellValue, readSingleLine, readTransfer } from './transfer'

const ARROW_KEY_OFFSETS: Record<string, [deltaX: number, deltaY: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}

const source = getElement<HTMLTextAreaElement>('source')
const gridEditor = getElement<HTMLTextAreaElement>('grid')

const isAllSelected = ({ selectionStart, selectionEnd, value }: HTMLTextAreaElement): boolean =>
  selectionEnd - selectionStart === value.length

for (const { name, source: text, view } of EXAMPLES) {
  const button = getElement('examples').appendChild(createElement('button', name))
  button.addEventListener('click', () => {
    getInput(`${view}-view`).checked = true
    replaceInput({ text })
  })
}

for (const id of ['views', 'table-picker', 'format', 'options', 'short-keys', 'max-tokens'])
  getElement(id).addEventListener('change', applyControls)
getElement('encoding').addEventListener('change', applyEncoding)
getElement('undo').addEventListener('click', undoReplacement)
connectCopyButtons((id, text) => id === 'grid' && setCopiedGridText(text))

getInput('file').addEventListener('change', () => {
  const [file] = getInput('file').files!
  if (file) replaceInput(createFileInput(file))
  getInput('file').value = ''
})

let replacesAllText = false
source.addEventListener('beforeinput', () => {
  replacesAllText = isAllSelected(source)
})
source.addEventListener('input', () => applySourceText(source.value, replacesAllText))
gridEditor.addEventListener('input', applyGridText)

document.addEventListener('keydown', (event) => {
  const { target, key, ctrlKey, metaKey, shiftKey } = event
  if (!(ctrlKey || metaKey) || shiftKey || key.toLowerCase() !== 'z') return
  if (target instanceof HTMLTextAreaElement ? hasTypedChanges(target) : target === getElement('max-tokens'))
    return
  event.preventDefault()
  undoReplacement()
})

/** Returns whether a paste into `field` is an edit of its text, as opposed to a new input. */
function isPasteAtCaret(field: HTMLTextAreaElement, data: DataTransfer, isRichTable: boolean): boolean {
  const text = data.getData('text/plain')
  const line = readSingleLine(data)
  if (field.readOnly || text === '' || text.length > MAX_SHOWN_LENGTH) return false
  if (isRichTable && line === undefined) return false
  if (field === gridEditor) return true
  if (isAllSelected(field)) return false
  const isInsideText = field.selectionEnd > 0 && field.selectionStart < field.value.trimEnd().length
  return !isExampleShown() || (isInsideText && line !== undefined && isCellValue(line))
}

document.addEventListener('paste', (event) => {
  const { target } = event
  const data = event.clipboardData!
  const pasted = readTransfer(data)
  if (!pasted || target === getElement('max-tokens')) return
  const isRichTable = pasted.format === 'html'
  if (target instanceof HTMLTextAreaElement && isPasteAtCaret(target, data, isRichTable)) {
    if (!isRichTable) return
    // One cell is inserted without its line break. Unlike `setRangeText`, this command can be undone.
    document.execCommand('insertText', false, readSingleLine(data))
  } else replaceInput(pasted)
  event.preventDefault()
})

// Dragging selected text within the page is an edit, which the browser handles.
let isInternalDrag = false
for (const type of ['dragstart', 'dragend']) {
  document.addEventListener(type, () => {
    isInternalDrag = type === 'dragstart'
  })
}
document.addEventListener('dragover', (event) => {
  if (isInternalDrag) return
  event.preventDefault()
  document.body.classList.add('dropping')
})
document.addEventListener('dragleave', () => document.body.classList.remove('dropping'))
document.addEventListener('drop', (event) => {
  if (isInternalDrag) return
  event.preventDefault()
  document.body.classList.remove('dropping')
  const [file] = event.dataTransfer!.files
  const dropped = file ? createFileInput(file) : readTransfer(event.dataTransfer!)
  if (dropped) replaceInput(dropped)
})

for (const type of ['pointermove', 'pointerdown'] as const) {
  // The cell spans of the grid text are below its text area.
  document.addEventListener(type, ({ target, clientX, clientY }) =>
    highlightTarget(
      target === gridEditor ? document.elementsFromPoint(clientX, clientY)[1]! : (target as Element),
    ),
  )
}
getElement('restored').addEventListener('keydown', (event) => {
  const offset = ARROW_KEY_OFFSETS[event.key]
  if (!offset) return
  event.preventDefault()
  moveHighlight(...offset)
})

replaceInput({ text: EXAMPLES[0]!.source })
