// A new cell copies the class of its template, and with it the text that a style sheet generates around the content.

import type { Value } from '../../../model/value'
import { GENERATED_ELEMENT } from '../css/generated-content'
import type { SourceElement } from '../reader/source-tree'

/** Returns `value` without the text of the `::before` and `::after` of the `template` cell. */
export function removeGeneratedText(value: Value, template: SourceElement): Value {
  if (typeof value !== 'string') return value
  const getText = (child: SourceElement['children'][number] | undefined): string =>
    child && 'element' in child && child.element === GENERATED_ELEMENT
      ? template.writes.flatMap(({ node, text }) => (node === child ? [text] : [])).join(' ')
      : ''
  const [prefix, suffix] = [getText(template.children[0]), getText(template.children.at(-1))]
  if (prefix === '' && suffix === '') return value
  const text = value.startsWith(prefix) ? value.slice(prefix.length) : value
  const isSameChild = template.children.length === 1 && text !== value
  return (!isSameChild && text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text).trim()
}
