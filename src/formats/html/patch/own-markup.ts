// Reads the markup that identifies a cell or a row: links, images, controls and ids. Classes and styles are not
// part of it, because they often follow the position, as stripes do.

import type { GridCell } from '../../../model/grid'
import type { OwnMarkupReader } from '../../../transform/write-back/line-markup'
import { getChildElements, type SourceElement } from '../reader/source-tree'
import type { TableSource } from './table-source'
import { readAttributes } from './tags'

const OWN_ELEMENT = /^<(a|img|input|select|textarea|button|svg|video|audio|iframe|embed|object)[\s/>]/i
const OWN_ATTRIBUTE = /^(?:id|href|src|srcset|name|onclick|data-(?:.*-)?(?:id|key|href|url|src|link))$/
const MAY_HAVE_OWN_ATTRIBUTE = /(?:id|href|src|set|name|click|key|url|link)\s*=/i

export function createOwnMarkupReader(source: TableSource): OwnMarkupReader {
  const getTagMarkup = (node: SourceElement): string => {
    const tag = source.getStartTag(node)
    const name = OWN_ELEMENT.exec(tag)?.[1]?.toLowerCase()
    if (name === undefined && !MAY_HAVE_OWN_ATTRIBUTE.test(tag)) return ''
    const attributes = readAttributes(tag)
    // The value of a text input is shown, and so is written like any other text.
    const hasOwnValue = name === 'button' || /^(?:checkbox|radio|hidden)$/i.test(attributes.get('type') ?? '')
    const own = [...attributes].filter(([key]) => OWN_ATTRIBUTE.test(key) || (key === 'value' && hasOwnValue))
    if (name === undefined && own.length === 0) return ''
    return JSON.stringify([name, own, name === 'svg' && source.getContent(node)])
  }
  const getElementMarkup = (node: SourceElement): string =>
    getTagMarkup(node) + getChildElements(node).map(getElementMarkup).join('')
  // A merged cell is part of the markup of many rows, so each distinct markup gets a short key.
  const keys = new Map([['', '']])
  const getKey = (markup: string): string => keys.getOrInsert(markup, `${keys.size};`)
  const cellMarkups = new Map<GridCell, string>()
  return {
    getCellMarkup: (cell) =>
      cellMarkups.getOrInsertComputed(cell, () => getKey(getElementMarkup(source.getCell(cell)))),
    getRowTagMarkup: (cell) => getTagMarkup(source.getCell(cell).parent!),
  }
}
