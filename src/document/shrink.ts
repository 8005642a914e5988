// Replaces the tables of a document with blocks, and copies all other text unchanged.

import type { ReadSettings } from '../formats/html/options'
import { createEditableGrid } from '../formats/html/patch/placeholders'
import { FORMAT_REGISTRY, type Format, serializeGrid } from '../formats/index'
import type { Grid } from '../model/grid'
import { tidyGrid } from '../transform/tidy/index'
import { TablefoldError } from '../util/error'
import { applyTextEdits, type TextEdit } from '../util/text-edits'
import { serializeBlock } from './block'
import { isTableMatch } from './matches'
import { findTables, iterateMatches } from './scan'
import type { Syntax } from './syntax'
import { OriginalDocument } from './write-back/original'

export interface ShrinkSettings {
  readSettings: ReadSettings
  format: Format
  tidy: boolean
  editable?: boolean
  syntax: Syntax | undefined
}

/** Returns a function that converts a table of `document`, whose source starts at `start`, to what its block shows. */
export function createGridConverter(
  document: string,
  { readSettings, format, tidy, editable, syntax }: ShrinkSettings,
): (grid: Grid, start: number) => Grid {
  const convertPlain = (grid: Grid): Grid => (tidy ? tidyGrid(grid) : grid)
  if (!editable) return convertPlain
  if (readSettings.links || readSettings.emphasis || FORMAT_REGISTRY[format].blockLanguage) {
    const message = 'The option "editable" cannot be combined with "links", "emphasis" or a one-way format.'
    throw new TablefoldError('INVALID_ARGUMENT', message, { option: 'editable' })
  }
  const original = new OriginalDocument(document, readSettings, (source, settings) =>
    findTables(source, settings, syntax),
  )
  const indexes = new Map(original.tables.map(({ start }, index) => [start, index]))
  return (grid, start) => {
    const index = indexes.get(start)
    return index === undefined
      ? convertPlain(grid)
      : createEditableGrid(original.getSource(index).grid, original.getPlaceholders(index), tidy)
  }
}

export function shrinkDocument(document: string, settings: ShrinkSettings): string {
  const { readSettings, format, syntax } = settings
  const convertGrid = createGridConverter(document, settings)
  const edits: TextEdit[] = []
  for (const match of iterateMatches(document, readSettings, syntax)) {
    if (!isTableMatch(match)) continue
    const { start, end, grid, fosterParentedHtml, blockContext } = match
    const text = serializeGrid(convertGrid(grid, start), format)
    const block = serializeBlock(text, blockContext, FORMAT_REGISTRY[format].blockLanguage)
    edits.push({ from: start, to: end, text: fosterParentedHtml + block })
  }
  return applyTextEdits(document, edits)
}
