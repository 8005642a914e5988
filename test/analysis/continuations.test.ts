import { expect, test } from 'vitest'
import { findContinuation } from '../../src/analysis/continuations'
import { parseTableText, serializeGrid } from '../../src/formats/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

const parseRows = (rows) => parseTableText(rows.replaceAll(';', '\n'), DEFAULT_LIMITS)

function continueTable(previous, next) {
  const result = findContinuation(parseRows(previous), parseRows(next))
  return result && [result.kind, serializeGrid(result.grid, 'grid').replaceAll('\n', ';'), result.rowOffset]
}

const PARTS = 'Part|2023|2024;---;Bolt|0.40|0.42;Nut|0.20|0.21'
const PINS = 'Part|2023|2024;---;Pin|0.05|0.06;Cap|0.10|0.12'

test.each([
  ['a headerless part', PARTS, 'Pin|0.05|0.06;Cap|0.10|0.12', ['headerless', PINS, 1]],
  ['a data row forced to be the header', PARTS, 'Pin|0.05|0.06;---;Cap|0.10|0.12', ['headerless', PINS, 1]],
  ['a blank header', PARTS, '||;---;Pin|0.05|0.06;Cap|0.10|0.12', ['headerless', PINS, 0]],
  ['a repeated header', `Caption: Prices;${PARTS}`, PINS, ['repeatedHeader', `Caption: Prices;${PINS}`, 0]],
  [
    'names repeated without their title',
    'Prices|<;A|B;---;x|1',
    'A|B;---;y|2',
    ['repeatedHeader', 'Prices|<;A|B;---;y|2', 1],
  ],
  ['a body below its header', 'Bay|Free;---', 'Bay 1|20', ['body', 'Bay|Free;---;Bay 1|20', 1]],
  ['a body below a row of td', 'Bay|Free', 'Bay 1|20', ['body', 'Bay|Free;----;Bay 1|20', 1]],
  [
    'a body below years without a corner',
    '2023|2024;---',
    'Bolt|1|2',
    ['body', '|2023|2024;---;Bolt|1|2', 1],
  ],
  [
    'text with a common pattern',
    'Id|Task;---;T1|Mow;T2|Dig',
    'T3|Sow;---;T4|Reap',
    ['headerless', 'Id|Task;---;T3|Sow;T4|Reap', 1],
  ],
  [
    'other spacer and sign columns',
    'Item||2023|<||2024|<;---;Cash||$|120||$|130;Debt|||140|||150',
    'Land|160||170',
    ['headerless', 'Item|2023|2024|<;---;Land|160||170', 1],
  ],
  ['the last of two stacked tables', 'A|B;---;x|1;!C|!D;y|2', 'z|3', ['headerless', 'C|D;---;z|3', 1]],
])('continues a table with %s', (_, previous, next, expected) => {
  expect(continueTable(previous, next)).toEqual(expected)
})

test.each([
  ['its own column names', PARTS, 'Site|Staff|Cars;---;Oslo|0.05|0.06'],
  ['its own years', PARTS, 'Part|2021|2022;---;Pin|0.05|0.06'],
  ['its own header of numbers', 'Size|11|6|5;---;a|70|71|72', 'Split|11|6|4;---;b|73|74|75'],
  ['its own caption', PARTS, 'Caption: Staff;Pin|0.05|0.06'],
  ['another column count', PARTS, 'Pin|0.05;Cap|0.10'],
  ['text in a column of numbers', PARTS, 'Pin|steel|0.06'],
  ['percentages in a column of amounts', PARTS, 'Pin|0.05%|0.06%'],
  ['numbers of another scale', 'A|B;---;x|1;y|2', 'v|14000;w|25000'],
  ['the same row labels', PARTS, 'Bolt|0.50|0.52;Nut|0.30|0.31'],
  ['rows after a total', `${PARTS};Total|0.60|0.63`, 'Pin|0.05|0.06'],
  ['words only', 'Name|Role;---;Ann|Chair', 'Colour|Red;Size|Large'],
  ['no header to pass on', 'Bolt|0.40;Nut|0.20', 'Pin|0.05'],
  ['its own header below a header', 'Bay|Free;---', 'Site|Staff;---;Oslo|3'],
])('does not join a table with %s', (_, previous, next) => {
  expect(continueTable(previous, next)).toBeUndefined()
})
