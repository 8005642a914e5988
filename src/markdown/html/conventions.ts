// What the class names and roles of common generators say about an element.

import { BLOCK_LANGUAGE } from '../../document/block'
import { Attribute, type Attributes } from '../../formats/html/parser/attributes'
import type { Element } from '../../formats/html/parser/elements'
import { Display } from '../../formats/html/parser/style'

const TAB_PANEL_CLASS = /(?:^|[\s_-])tab(?:s|bed)?[_-]{0,2}(?:pane|panel|content|block)(?:\s|$)/i
const LANGUAGE_CLASS =
  /(?:^|\s)(?:(?:language|lang|highlight(?:-source|-text)?)-|brush:\s*|sourceCode\s+)([\w+#.-]+)/
const LINE_NUMBER_CLASS = /(?:^|\s)(?:linenos?|ln|linenumber)(?:\s|$)/
const UNKNOWN_LANGUAGE = /^(?:none|default|text|plain|plaintext|undefined)$/

/** Whether the element is hidden only until a script runs or the reader selects it, and so is content. */
export function isTemporarilyHidden({ name }: Element, attributes: Attributes): boolean {
  const { style, mask } = attributes
  if (
    style.display !== Display.None &&
    !style.isInvisible &&
    !style.isOffScreen &&
    !(mask & Attribute.Hidden)
  )
    return false
  return (
    name === 'body' ||
    name === 'html' ||
    attributes.getValue(Attribute.Role) === 'tabpanel' ||
    attributes.getValue(Attribute.Hidden) === 'until-found' ||
    TAB_PANEL_CLASS.test(attributes.getValue(Attribute.Class) ?? '')
  )
}

/** Returns the language of a code block from its element or wrapper. It is never that of a table's block. */
export function findCodeLanguage(attributes: Attributes): string | undefined {
  const language = (
    LANGUAGE_CLASS.exec(attributes.getValue(Attribute.Class) ?? '')?.[1] ??
    /^[\w+#.-]+$/.exec(
      attributes.getValueByName('data-language') ?? attributes.getValueByName('data-lang') ?? '',
    )?.[0]
  )?.toLowerCase()
  return language?.startsWith(BLOCK_LANGUAGE) || UNKNOWN_LANGUAGE.test(language ?? '') ? undefined : language
}

/** Pygments, Chroma and react-syntax-highlighter can write each line's number into the code. */
export function isLineNumberSpan({ name }: Element, attributes: Attributes): boolean {
  return name === 'span' && LINE_NUMBER_CLASS.test(attributes.getValue(Attribute.Class) ?? '')
}

/** Returns the TeX of a formula that MediaWiki renders as an image. */
export function findImageTex(attributes: Attributes): string | undefined {
  const alt = attributes.getValue(Attribute.Alt)?.trim() ?? ''
  const tex = /^\{\\(?:display|text)style (.+)\}$/s.exec(alt)?.[1]
  return tex?.trim() || (alt && attributes.getValue(Attribute.Class)?.includes('mwe-math') ? alt : undefined)
}

/** Content management systems fill a missing `alt` with the file name, which describes nothing. */
export function hasFileNameAsAlt(attributes: Attributes): boolean {
  return /^\S+\.(?:png|jpe?g|gif|svg|webp|avif)$/i.test(attributes.getValue(Attribute.Alt) ?? '')
}
