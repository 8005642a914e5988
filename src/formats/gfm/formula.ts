// Recognizes TeX between dollar signs, which PDF converters write without escaping `<`, `*` or `\`.

import { matchAt } from '../../util/forward-search'
import { ELEMENTS } from '../html/parser/elements'

/** As in Pandoc, a dollar sign before a digit closes no formula, so that two prices are not one. */
const FORMULA = /\$((?:[^$\\\n]|\\.){1,2000})\$(?!\d)|\\\(((?:[^\\\n]|\\[^()\n]){1,2000})\\\)/y
const TEX_SYNTAX = /\\[a-zA-Z]|[_^]\{|\^\w|<[a-zA-Z]/
const TAG = /<(?:[/!]|([a-z][a-z\d-]*)(\s[^<>]*|\/)?(>|$))/gi
/** The distance within which an end tag shows that `<b>` is markup and not a comparison. */
const MAX_END_TAG_DISTANCE = 500

/** Returns the end offset of the formula that opens at `start`, or -1 if there is none or it has no TeX syntax. */
export function findFormulaEnd(text: string, start: number): number {
  const match = matchAt(FORMULA, text, start)
  if (!match) return -1
  const content = match[1] ?? match[2]!
  const end = start + match[0].length
  if (!TEX_SYNTAX.test(content) || (content.endsWith(' ') && /^\d/.test(content))) return -1
  for (const [, name, attributes = '', closing] of content.matchAll(TAG)) {
    if (name === undefined || /=\s*(?:["'{]|$)|\/$/.test(attributes)) return -1
    if (!closing) continue
    const isMarkup =
      (name.length > 1 && ELEMENTS.has(name.toLowerCase())) ||
      text
        .slice(end, end + MAX_END_TAG_DISTANCE)
        .split(/<\/?t[dh]/i, 1)[0]!
        .includes(`</${name}>`)
    if (isMarkup) return -1
  }
  return end
}
