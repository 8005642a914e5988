// Finds the source of each visible character of a cell. It aligns what the reader wrote with the text nodes, so it
// depends on no rule about what is visible.

import { decodeHTML } from 'entities/decode'
import { alignKeys } from '../../../transform/write-back/align'
import { Parsing, Role } from '../parser/elements'
import type { SourceElement, SourceText } from '../reader/source-tree'
import type { Leaf } from './leaves'

/** A character other than whitespace. Generated text, such as a list marker, has no range and no element. */
export interface SourceCharacter {
  text: string
  from?: number
  to?: number
  /** The element that wrote the character from an attribute, as an image does. */
  element?: SourceElement
  /** True if the source has another character, as in a symbol font. */
  isDecoded?: boolean
}

const IGNORED_MARKUP = /<!--.*?-->|<(?:\/?[a-z]|[!?])[^>]*>/isy
const CHARACTER_REFERENCE = /&[#\w]{1,40};?/y

export const splitVisible = (text: string): string[] => text.replace(/\s+/g, '').split('')

/** Returns the source of each character of `visibleText`, which is the cell's text without whitespace. */
export function locateCharacters(
  markup: string,
  cell: SourceElement,
  leaves: Leaf[],
  visibleText: string[],
): SourceCharacter[] {
  const textSources = locateTextNodes(markup, cell, leaves)
  const written: SourceCharacter[] = []
  for (let start = 0, end = 1; start < cell.writes.length; start = end++) {
    const { node } = cell.writes[start]!
    while (cell.writes[end]?.node === node) end++
    const texts = splitVisible(
      cell.writes
        .slice(start, end)
        .map(({ text }) => text)
        .join(''),
    )
    const characters =
      'text' in node
        ? alignCharacters(textSources.get(node) ?? [], texts, true)
        : texts.map((text) => ({ text, element: node }))
    for (const character of characters) written.push(character)
  }
  // Off-screen text is the value of a cell that has no other, without a write.
  return alignCharacters(written.length > 0 ? written : [...textSources.values()].flat(), visibleText, false)
}

function alignCharacters(
  sources: SourceCharacter[],
  texts: string[],
  mapsDecoded: boolean,
): SourceCharacter[] {
  if (sources.length === texts.length && sources.every(({ text }, index) => text === texts[index]))
    return sources
  const result = texts.map((text): SourceCharacter => ({ text }))
  // The lists are reversed, so that a list marker is not taken for the text that follows it.
  const pairs = alignKeys(sources.map(({ text }) => text).reverse(), texts.toReversed())
  let [nextSource, nextText] = [0, 0]
  for (const [sourceIndex, textIndex] of [...pairs, [sources.length, texts.length] as const]) {
    for (; mapsDecoded && nextSource < sourceIndex && nextText < textIndex; nextSource++, nextText++) {
      const index = texts.length - 1 - nextText
      result[index] = { ...sources.at(-1 - nextSource), text: texts[index]!, isDecoded: true }
    }
    if (textIndex < texts.length) result[texts.length - 1 - textIndex] = sources.at(-1 - sourceIndex)!
    nextSource = sourceIndex + 1
    nextText = textIndex + 1
  }
  return result
}

/** Text events have no offsets, so the text of each is searched in the text leaves, in order. */
function locateTextNodes(
  markup: string,
  cell: SourceElement,
  leaves: Leaf[],
): Map<SourceText, SourceCharacter[]> {
  const textLeaves = leaves.filter(({ node }) => !node)
  let leafIndex = 0
  let offset = textLeaves[0]?.from ?? 0
  const matchAt = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = offset
    return pattern.exec(markup)?.[0]
  }

  const locateText = ({ text, parent }: SourceText): SourceCharacter[] => {
    const visibleText = text.replace(/\s+/g, '')
    const isRaw = parent.element.parsing === Parsing.RawText
    const characters: SourceCharacter[] = []
    while (characters.length < visibleText.length && leafIndex < textLeaves.length) {
      if (offset >= textLeaves[leafIndex]!.to) {
        offset = textLeaves[++leafIndex]?.from ?? offset
        continue
      }
      let decoded = markup[offset]!
      let length = 1
      const ignoredMarkup = decoded === '<' && !isRaw ? matchAt(IGNORED_MARKUP) : undefined
      const reference =
        decoded === '&' && parent.element.name !== 'xmp' ? matchAt(CHARACTER_REFERENCE) : undefined
      if (ignoredMarkup) [decoded, length] = ['', ignoredMarkup.length]
      else if (reference) {
        decoded = decodeHTML(reference)
        // A reference without a semicolon can be followed by text, as in `&copy2026`.
        for (
          length = reference.length;
          decoded.length > 1 && decoded.at(-1) === reference[length - 1];
          length--
        )
          decoded = decoded.slice(0, -1)
      }
      if (visibleText.startsWith(decoded, characters.length)) {
        for (let index = 0; index < decoded.length; index++)
          characters.push({ text: decoded[index]!, from: offset, to: offset + length })
      }
      offset += length
    }
    return characters
  }

  const sources = new Map<SourceText, SourceCharacter[]>()
  const opaqueNodes = new Set(leaves.map(({ node }) => node))
  const visitChildren = ({ children }: SourceElement): void => {
    for (const child of children) {
      if ('text' in child) sources.set(child, locateText(child))
      else if (!opaqueNodes.has(child) && child.role !== Role.Hidden) visitChildren(child)
    }
  }
  visitChildren(cell)
  return sources
}
