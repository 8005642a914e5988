// Writes new text into an element that holds its text in an attribute: an image, an icon or a form control.

import { Role } from '../parser/elements'
import type { SourceElement } from '../reader/source-tree'
import { readAttributes, setAttribute } from './tags'

const TEXT_ATTRIBUTES = ['alt', 'value', 'aria-label', 'title']
const CHECK_MARK = /^[[(]([xX ]?)[\])]$/

/** Returns `tag`, the start tag of `node`, with `text` in place of `oldText`, or undefined if no attribute can hold it. */
export function setAtomText(
  node: SourceElement,
  tag: string,
  oldText: string,
  text: string,
): string | undefined {
  const attributes = readAttributes(tag)
  const type = node.role === Role.Input ? attributes.get('type')?.toLowerCase() : undefined
  if (type === 'checkbox' || type === 'radio') {
    const checkMark = CHECK_MARK.exec(text)?.[1]
    return checkMark === undefined ? undefined : setAttribute(tag, 'checked', checkMark.trim() !== '')
  }
  const name = TEXT_ATTRIBUTES.find(
    (candidate) => attributes.get(candidate)?.trim().replace(/\s+/g, ' ') === oldText,
  )
  return name || node.role === Role.Image ? setAttribute(tag, name ?? 'alt', text) : undefined
}
