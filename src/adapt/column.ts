// Normalizes the cells of one column for the model. The column is processed as a whole, because its cells share a
// decimal separator, and a unit common to all of them is redundant.

import type { GridCell } from '../model/grid'
import { createValueReader, inferConvention, isBareDecimalComma } from '../values/convention'
import type { NormalizedValue } from '../values/normalize'
import type { TableView } from '../values/table-view'
import { isCurrency } from '../values/units'

/** A cell of the rectangle with its origin. `y` and `columnIndex` are its position in the `TableView`. */
export interface AdaptedCell {
  modelText: string
  parsed: NormalizedValue
  /** Two cells of the column that no single convention can read. */
  conflict?: [string, string]
  cell: GridCell | undefined
  y: number
  columnIndex: number
}

export const EMPTY_PLACEHOLDER = 'N/A'
const PLAIN_NUMBER_FORMAT = { useGrouping: false, maximumSignificantDigits: 21 }

/** `format` is the column's rule in `numbers`. */
export function adaptColumn(
  view: TableView,
  columnIndex: number,
  format: string | undefined,
  tableLocale: string | undefined,
  synonyms: Map<string, string>,
): AdaptedCell[] {
  const texts = view.rows.map((row) => row[columnIndex]!)
  // A bare 1,4 may be a list of footnotes, and the model cannot be told that it was read as a decimal.
  const evidenceTexts = texts.filter((text) => !isBareDecimalComma(text))
  const convention = inferConvention(evidenceTexts, (format === 'text' ? undefined : format) ?? tableLocale)
  // A rule's locale sets only the separators. The order of day and month comes from the caller or from the cells.
  const { dayFirst } = format === undefined ? convention.format : inferConvention(texts, tableLocale).format
  const readText = createValueReader({ ...convention, format: { ...convention.format, dayFirst } })
  const parsedValues = texts.map((text): NormalizedValue => {
    const parsed = readText(text)
    return format === 'text' && parsed.kind !== 'empty' ? { kind: 'text', value: text, text } : parsed
  })
  const units = new Set(parsedValues.filter(({ kind }) => kind === 'number').map(({ unit }) => unit))
  const currencies = [...units].filter((unit) => unit && isCurrency(unit))

  const formatValue = (parsed: NormalizedValue): string => {
    if (parsed.kind === 'empty') return EMPTY_PLACEHOLDER
    if (parsed.kind !== 'number') return synonyms.get(parsed.text) ?? parsed.value
    const { text, value, unit } = parsed
    // In a label column, "(1)" and "5 years" are identifiers. Version 1.10 must not become 1.1.
    const isIdentifier = columnIndex < view.labelColumnCount && (value < 0 || (unit && !isCurrency(unit)))
    if (isIdentifier || (Number(text) === value && !/[e+]/i.test(text))) return text
    const digits = /e/.test(String(value)) ? value.toLocaleString('en', PLAIN_NUMBER_FORMAT) : String(value)
    // Keep a unit that distinguishes rows. Financial statements put their single currency on only some rows.
    if (!unit || units.size === 1 || (currencies.length === 1 && currencies[0] === unit)) return digits
    return unit === '%' ? `${digits}%` : `${digits} ${unit}`
  }
  return parsedValues.map((parsed, y) => ({
    modelText: formatValue(parsed),
    parsed,
    conflict: convention.conflict,
    cell: view.cells[y]![columnIndex],
    y,
    columnIndex,
  }))
}
