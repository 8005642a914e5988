// Tables whose header row count is known, either from their own markup or from a label.

import { createHash } from 'node:crypto'
import { type DefaultTreeAdapterTypes, parseFragment } from 'parse5'
import { readSamples, type Sample } from '../corpus/samples'
import labels from './labels.json'

type Element = DefaultTreeAdapterTypes.Element

export interface HeaderCase extends Sample {
  headerRows: number
  source: 'markup' | 'label'
  /** Whether the table is in the held-out half. The heuristics were tuned on the other half only. */
  heldOut: boolean
  /** Whether the table has two or more rows of text. A single-row table trivially has no header. */
  hasMultipleRows: boolean
}

function getChildElements(parent: DefaultTreeAdapterTypes.ParentNode, ...names: string[]): Element[] {
  return parent.childNodes.filter((node): node is Element => names.includes(node.nodeName))
}

/** Counts the rows of the `thead`, or else the leading rows that contain only `th` cells. */
function countMarkedHeaderRows(table: Element, rows: Element[]): number {
  const head = getChildElements(table, 'thead')[0]
  if (head) return getChildElements(head, 'tr').length
  const firstBodyRowIndex = rows.findIndex(
    (row) => getChildElements(row, 'td').length > 0 || getChildElements(row, 'th').length === 0,
  )
  return firstBodyRowIndex < 0 ? rows.length : firstBodyRowIndex
}

/** Replaces `th` with `td` and `thead` with `tbody`, to simulate the output of a converter. */
function stripHeaderMarkup(html: string): string {
  return html.replace(/(<\/?)th(?=[\s/>])/gi, '$1td').replace(/(<\/?)thead(?=[\s/>])/gi, '$1tbody')
}

export function readHeaderCases(): HeaderCase[] {
  return readSamples('tables', 'derived').flatMap((sample): HeaderCase[] => {
    const table = getChildElements(parseFragment(sample.text), 'table')[0]!
    const rows = getChildElements(table, 'thead', 'tbody', 'tfoot').flatMap((group) =>
      getChildElements(group, 'tr'),
    )
    const heldOut = createHash('sha256').update(sample.id).digest()[0]! % 2 === 1
    const sharedFields = { ...sample, heldOut, hasMultipleRows: rows.filter(hasText).length > 1 }
    const markedRowCount = countMarkedHeaderRows(table, rows)
    if (markedRowCount > 0)
      return [
        {
          ...sharedFields,
          text: stripHeaderMarkup(sample.text),
          headerRows: markedRowCount,
          source: 'markup',
        },
      ]
    const label = (labels as Record<string, number>)[sample.id]
    return label === undefined ? [] : [{ ...sharedFields, headerRows: label, source: 'label' }]
  })
}

function hasText(node: DefaultTreeAdapterTypes.Node): boolean {
  return 'value' in node ? node.value.trim() !== '' : 'childNodes' in node && node.childNodes.some(hasText)
}
