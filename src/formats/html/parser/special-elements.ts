// The well-formed uses of form controls and ruby that the fast parser accepts in a cell. Any other use of an
// element with `Parsing.Unsupported` needs the parse5 fallback.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody

import { type Element, Parsing } from './elements'

/** Whether the content of `element` is parsed by the rules for `select`, which ignore most tags. */
export function isSelectPart({ parsing, name }: Element): boolean {
  return parsing === Parsing.Unsupported && (name === 'select' || name === 'optgroup' || name === 'option')
}

/** Returns how many of `openElements` stay open at the start tag of `element`, or -1 if that needs the fallback. */
export function findParentDepth(element: Element, openElements: readonly Element[]): number {
  const { name } = element
  const depth = openElements.length
  const current = openElements[depth - 1]!
  if (isSelectPart(current)) {
    const parentDepth = current.name === 'option' ? depth - 1 : depth
    const isAllowed =
      name === 'option' || (name === 'optgroup' && openElements[parentDepth - 1]!.name === 'select')
    return isAllowed ? parentDepth : -1
  }
  if (name === 'rb' || name === 'rp' || name === 'rt') return current.name === 'ruby' ? depth : -1
  const isAccepted = name === 'select' || name === 'button' || name === 'form'
  return isAccepted && !openElements.includes(element) ? depth : -1
}
