// V8 discards a hidden class in a full garbage collection if no instance is alive, and deoptimizes all code that
// depends on it. The readers and serializers live for one call, so one instance of each is retained. Without them,
// a pass over the corpus directly after a full collection takes 2.2 times as long on tables and 3 times on pages.
// A field must keep its representation: a fraction or `Infinity` in an integer field replaces the hidden class.

import { BodyHeaderScanner } from '../analysis/body-headers'
import { SampleCell } from '../analysis/header/sample'
import { DataTableReader } from '../document/data-tables'
import { MarkdownScanner } from '../document/markdown-scanner'
import { BlockParser } from '../formats/gfm/block-parser'
import { RowSerializer } from '../formats/grid-text/serialize-row'
import { resolveReadOptions } from '../formats/html/options'
import { GridBuilder } from '../formats/html/reader/grid-builder'
import { TableBuilder } from '../formats/html/reader/table-builder'
import { TableReader } from '../formats/html/reader/table-reader'
import { createParserInstances } from '../formats/html/retained-instances'
import { chooseTagDefaults, toTable } from '../formats/json/from-grid'
import { TableValidator } from '../formats/json/to-grid'
import { createCell, createGrid, type Grid, RowspanTracker } from '../model/grid'
import { DEFAULT_LIMITS } from '../util/limits'
import { StringBuilder } from '../util/string-builder'

const retainedInstances: object[] = []
let callCount = 0

/** Each combination of optional keys in a JSON cell is a hidden class, so the grid has a cell for each. */
function createSampleGrid(): Grid {
  const cells = [1, 2].flatMap((rowspan) =>
    [1, 2].flatMap((colspan) =>
      [false, true].flatMap((th) =>
        [0, 1].map((indent) => createCell([{ sup: '1' }], th, rowspan, colspan, indent)),
      ),
    ),
  )
  return createGrid({
    caption: undefined,
    rows: [cells, []],
    headerRows: 1,
    footerRows: 0,
    limits: DEFAULT_LIMITS,
  })
}

/**
 * Creates the retained instances on the second call, since a process with one call gains nothing. They are never
 * released, so they must hold no user data.
 */
export function retainHiddenClasses(): void {
  if (retainedInstances.length > 0 || ++callCount === 1) return
  const settings = resolveReadOptions({})
  const grid = createSampleGrid()
  retainedInstances.push(
    createParserInstances(),
    { ...settings, styles: undefined },
    toTable(grid),
    new BlockParser('', false),
    new BodyHeaderScanner(grid),
    new GridBuilder(settings),
    new MarkdownScanner('', undefined, false),
    new RowSerializer(grid, chooseTagDefaults(grid), []),
    new RowspanTracker(DEFAULT_LIMITS),
    new SampleCell(createCell(''), () => false),
    new StringBuilder(DEFAULT_LIMITS, ''),
    new TableBuilder(0),
    new DataTableReader(new TableReader('', settings)),
    new TableValidator(DEFAULT_LIMITS, 0),
  )
}
