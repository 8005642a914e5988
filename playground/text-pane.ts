// The panes that show text. Laying out megabytes would block the page, so a pane shows only the start of a long
// text, while its Copy button copies all of it.

import { formatNumber, getElement } from './dom'

export const MAX_SHOWN_LENGTH = 100_000
const PREVIEW_LENGTH = 10_000
const COPY_FEEDBACK_MS = 1500

export type PaneId = 'source' | 'grid' | 'json' | 'markdown' | 'chunks'

const copyTexts = new Map<PaneId, string>()
const assignedTexts = new Map<HTMLTextAreaElement, string>()

/** If not, the browser's undo history belongs to an earlier text, and would corrupt this one. */
export const hasTypedChanges = (field: HTMLTextAreaElement): boolean =>
  field.value !== assignedTexts.get(field)

export function getPreview(text: string): string {
  if (text.length <= MAX_SHOWN_LENGTH) return text
  const omittedLength = text.length - PREVIEW_LENGTH
  return `${text.slice(0, PREVIEW_LENGTH)}\n… ${formatNumber(omittedLength)} more characters. Copy includes them.`
}

/** Sets what the pane's Copy button copies. An empty `text` disables the button. */
export function setCopyText(id: PaneId, text: string): void {
  copyTexts.set(id, text)
  document.querySelector<HTMLButtonElement>(`[data-copy=${id}]`)!.disabled = text === ''
}

export function setPaneText(id: PaneId, text: string): void {
  const pane = getElement(id)
  const preview = getPreview(text)
  if (pane instanceof HTMLTextAreaElement) {
    // Assigning the same value would clear the undo history.
    if (pane.value !== preview) {
      pane.value = preview
      assignedTexts.set(pane, pane.value)
    }
    pane.readOnly = preview !== text
  } else pane.textContent = preview
  setCopyText(id, text)
}

export function connectCopyButtons(onCopy: (id: PaneId, text: string) => void): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-copy]')) {
    const id = button.dataset.copy as PaneId
    let feedbackTimer: number | undefined
    button.addEventListener('click', async () => {
      const text = copyTexts.get(id)!
      try {
        await navigator.clipboard.writeText(text)
        onCopy(id, text)
        button.textContent = 'Copied'
      } catch {
        // A page served without TLS has no clipboard, and the user may deny access to it.
        button.textContent = 'Blocked'
      }
      clearTimeout(feedbackTimer)
      feedbackTimer = window.setTimeout(() => button.replaceChildren('Copy'), COPY_FEEDBACK_MS)
    })
  }
}
