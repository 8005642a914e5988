import { expect, test } from 'vitest'
import { parse, stringify } from '../../src/index'
import { matchError } from '../support/build'

const readCsv = (text, options) => stringify(parse(text, { format: 'csv', ...options }))
const EXPECTED = 'Metal|Tons|Note\n---\nTin|4|a, b\nLead|2|c'

test.each([
  ['commas', 'Metal,Tons,Note\nTin,4,"a, b"\nLead,2,c\n'],
  ['semicolons', 'Metal;Tons;Note\nTin;4;a, b\nLead;2;c'],
  ['tabs', 'Metal\tTons\tNote\nTin\t4\ta, b\nLead\t2\tc'],
  ['pipes', 'Metal|Tons|Note\nTin|4|a, b\nLead|2|c'],
  ['a byte order mark and mixed line endings', '\ufeffMetal,Tons,Note\r\nTin,4,"a, b"\rLead,2,c\n\x1a'],
  ['a delimiter declaration', 'sep=:\r\nMetal:Tons:Note\r\nTin:4:a, b\r\nLead:2:c'],
  ['spaces around fields', 'Metal, Tons, Note\nTin , 4, "a, b" \nLead, 2, c'],
  ['quotes around every field', '"Metal","Tons","Note"\n"Tin","4","a, b"\n"Lead","2","c"'],
  ['empty margins', ';;;;\n;Metal;Tons;Note;\n;Tin;4;a, b;\n;Lead;2;c;\n;;;;\n'],
  ['a code fence', '```csv\nMetal,Tons,Note\nTin,4,"a, b"\nLead,2,c\n```\n'],
  ['blank lines', 'Metal,Tons,Note\r\r\nTin,4,"a, b"\r\r\nLead,2,c\r\r\n'],
])('reads a file with %s', (_, text) => {
  expect(readCsv(text)).toBe(EXPECTED)
})

test.each([
  ['decimal commas', 'Min;Max\n1,5;2,5\n3,5;4,5', 'Min|Max\n---\n1,5|2,5\n3,5|4,5'],
  ['decimal commas and no header', '1,5;2,5\n3,5;4,5', '1,5|2,5\n3,5|4,5'],
  ['semicolons as data', 'Name,Tags\nAda,x;y\nBo,z;w', 'Name|Tags\n---\nAda|x;y\nBo|z;w'],
  ['one column', 'Name\nAda; Bo\nCy\nDi', 'Name\n---\nAda; Bo\nCy\nDi'],
  [
    'a line break and a quote in a field',
    'Name,Size\n"a\r\nb","5"""\nc,7" disk',
    'Name|Size\n---\na\\nb|5"\nc|7" disk',
  ],
  ['unquoted tab-separated text', 'Title\tYear\n"Heroes" live\t1977', 'Title|Year\n---\n"Heroes" live|1977'],
  ['ragged rows', 'Id,Size\n1\n2,3,4', 'Id|Size\n---\n1\n2|3|4'],
  ['a header of text above text', 'City,Country\nOslo,Norway', 'City|Country\n---\nOslo|Norway'],
  ['an unnamed index column', ',Size\n0,5\n1,7', '|Size\n---\n0|5\n1|7'],
  [
    'title rows',
    'Stock;;\nIn tons;;\n;;\nMetal;A;B\nTin;4;5',
    'Caption: Stock\\nIn tons\nMetal|A|B\n---\nTin|4|5',
  ],
  [
    'a preamble of pairs',
    'Account:,12\n\nMetal,A,B\nTin,4,5',
    'Caption: Account: 12\nMetal|A|B\n---\nTin|4|5',
  ],
])('reads %s', (_, text, expected) => {
  expect(readCsv(text)).toBe(expected)
})

test('uses the delimiter and the header row count of the options', () => {
  expect(readCsv('Size\n1,5\n2', { delimiter: ';' })).toBe('Size\n---\n1,5\n2')
  expect(readCsv('a,b\nc,d', { headerRows: 0 })).toBe('a|b\nc|d')
})

test.each([
  ['a,b\n"c\nd",e\nf,"g\nh,i', 'INVALID_TABLE', /at line 4: a quoted field has no closing quote/],
  ['Size\n1,5\n2', 'INVALID_TABLE', /ambiguous: 1,5 may be two fields or one number/],
  [' \n,,\n', 'INVALID_TABLE', /is empty/],
  ['a,b\n'.repeat(50), 'LIMIT_EXCEEDED', /limits.cells/],
])('rejects %j', (text, code, message) => {
  expect(() => readCsv(text, { limits: { cells: 20 } })).toThrow(matchError(code, message))
})
