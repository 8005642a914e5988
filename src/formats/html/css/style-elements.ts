// Finds the `<style>` elements of a document, and its rendering mode.
// https://html.spec.whatwg.org/multipage/semantics.html#the-style-element

import { decodeXML } from 'entities/decode'
import { html, parse } from 'parse5'
import { CharCode } from '../../../util/character-codes'
import { getCharCode } from '../../../util/strings'
import { OTHER_ATTRIBUTES } from '../parser/attributes'
import { scanContentTag } from '../parser/content-tags'
import { Scanner, TokenType } from '../parser/scanner'
import type { Sheet } from './sheet-parser'

const STYLE_START_TAG = /<style[\t\n\f\r />]/iy
const LETTER_INDEX = '<st'.length
/** Matches text and the tags that cannot start raw text or a template, which the scanner would skip more slowly. */
const SKIPPABLE_MARKUP =
  /(?:[^<]*<\/?(?!te|title|s(?:cript|tyle)|pl|iframe|no|xmp)[a-z][a-z\d:]*(?: [a-zA-Z\d:-]+="[^"]*"){0,30} ?\/?>){1,500}/y
/** A doctype further into the source is not looked for. */
const MAX_PROLOG_LENGTH = 10_000

function isXml(source: string): boolean {
  return /^\ufeff?<\?xml/.test(source)
}

/** In XHTML, a sheet is in a CDATA section or has character references. */
function decodeXmlText(text: string): string {
  return text.includes('<![CDATA[') ? text.replace(/<!\[CDATA\[|\]\]>/g, '') : decodeXML(text)
}

/**
 * Returns an offset in the last `<style` that is spelled with `letter`, or -1. The rarest letter of the name is found
 * with `memchr`, which takes under half the time of a case-insensitive pattern.
 */
function findLastStyleTag(source: string, letter: 'y' | 'Y'): number {
  let lastOffset = -1
  for (let offset = LETTER_INDEX; ; offset++) {
    offset = String.prototype.indexOf.call(source, letter, offset)
    if (offset < 0) return lastOffset
    if (getCharCode(source, offset - LETTER_INDEX) !== CharCode.LessThan) continue
    STYLE_START_TAG.lastIndex = offset - LETTER_INDEX
    if (STYLE_START_TAG.test(source)) lastOffset = offset
  }
}

/** Returns the sheets in document order. Those in comments, scripts and templates do not apply. */
export function findSheets(source: string): Sheet[] {
  const lastStart = Math.max(findLastStyleTag(source, 'y'), findLastStyleTag(source, 'Y'))
  if (lastStart < 0) return []

  const sheets: Sheet[] = []
  let preferredTitle = ''
  const scanner = new Scanner(source, 0)
  const styleScanner = new Scanner(source, OTHER_ATTRIBUTES)
  const onRawText = (start: number, end: number): void => {
    if (scanner.element.name !== 'style') return
    styleScanner.scanToken(scanner.start)
    const getAttribute = (name: string): string => styleScanner.attributes.getValueByName(name) ?? ''
    if (!/^(?:text\/css)?$/i.test(getAttribute('type'))) return
    const title = getAttribute('title')
    preferredTitle ||= title
    sheets.push({
      css: isXml(source) ? decodeXmlText(source.slice(start, end)) : source.slice(start, end),
      media: getAttribute('media'),
      isEnabled: title === '' || title === preferredTitle,
    })
  }
  while (
    scanner.end < lastStart &&
    scanContentTag(scanner, scanner.end, SKIPPABLE_MARKUP, onRawText) !== TokenType.EndOfInput
  );
  return sheets
}

/** In quirks mode, class and id selectors ignore case. */
export function isQuirksMode(source: string): boolean {
  const prolog = source.slice(0, MAX_PROLOG_LENGTH).replace(/^\ufeff/, '')
  const doctypeStart = prolog.search(/<!doctype/i)
  return (
    doctypeStart < 0 ||
    parse(prolog.slice(0, prolog.indexOf('>', doctypeStart) + 1)).mode === html.DOCUMENT_MODE.QUIRKS
  )
}
