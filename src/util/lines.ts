// Line boundaries in a Markdown document.

/** Replaces each lone CR with LF. Offsets are unchanged, and callers need to search only for LF. */
export function normalizeLineEndings(document: string): string {
  return document.includes('\r') ? document.replace(/\r(?!\n)/g, '\n') : document
}

/** Returns the offset of the first LF at or after `offset`, or the length of `document`. */
export function findLineEnd(document: string, offset: number): number {
  const end = document.indexOf('\n', offset)
  return end < 0 ? document.length : end
}
