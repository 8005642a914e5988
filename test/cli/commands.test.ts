import { describe, expect, test } from 'vitest'
import { parseTableList } from '../../src/api/table-list'
import { toTable } from '../../src/formats/json/from-grid'
import { compressAll, expand, restore, shrink } from '../../src/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { createFixtureDirectory, runTablefold } from './run'
import { GRID, PAGE, SECOND_GRID, SECOND_TABLE, splitLines, TABLE } from './samples'

describe('shrink and expand', () => {
  test('shrinks standard input if no command is named', () => {
    const { status, stdout, stderr } = runTablefold([], { input: PAGE })
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: shrink(PAGE), stderr: '' })
    expect(runTablefold(['expand', '-'], { input: stdout }).stdout).toBe(expand(stdout))
  })

  test('passes the flags to the library as options', () => {
    const input = PAGE.replace('</table>', '<tr><td></td></tr></table>')
    const args = '--format json --no-tidy --links --header-rows 1 --syntax markdown'.split(' ')
    const options = { format: 'json', tidy: false, links: true, headerRows: 1, syntax: 'markdown' } as const
    expect(runTablefold(args, { input }).stdout).toBe(shrink(input, options))
  })

  test('detects the syntax from the file extension', () => {
    const cwd = createFixtureDirectory({ 'a.md': `${TABLE}\n` })
    expect(runTablefold(['a.md'], { cwd }).stdout).toContain(`\`\`\`tablefold\n${GRID}\n\`\`\``)
  })

  test('--original writes an edit into the original markup', () => {
    const cwd = createFixtureDirectory({ 'page.html': PAGE })
    const input = shrink(PAGE).replace('Tin|12', 'Zinn|13')
    const { stdout } = runTablefold(['expand', '--original', 'page.html'], { input, cwd })
    expect(stdout).toBe(PAGE.replace('>Tin<', '>Zinn<').replace('>12<', '>13<'))
  })
})

describe('compress and restore', () => {
  const tables = compressAll(PAGE)
  const parseTables = (text: string) => parseTableList(text, DEFAULT_LIMITS).map((grid) => toTable(grid))

  test('separates grid texts with a blank line', () => {
    expect(runTablefold(['compress'], { input: PAGE }).stdout).toBe(`${GRID}\n\n${SECOND_GRID}\n`)
  })

  test('prints layout tables only if the document has no data table', () => {
    const layoutTable = '<table role=presentation><td>Menu</table>'
    expect(runTablefold(['compress'], { input: layoutTable + TABLE }).stdout).toBe(`${GRID}\n`)
    expect(runTablefold(['compress'], { input: layoutTable }).stdout).toBe('Menu\n')
  })

  test.each(['grid', 'json', 'json-short'])(
    'restore parses the output of compress in format %s',
    (format) => {
      const edgeCaseHtml = '<table role=table><td></table><table><td>{"body":[]}<tr><td>```</table>'
      const page = edgeCaseHtml + PAGE
      const input = runTablefold(['compress', '--format', format], { input: page }).stdout
      const expected = compressAll(page).map((table) => restore(table))
      expect(runTablefold(['restore'], { input }).stdout).toBe(`${expected.join('\n\n')}\n`)
    },
  )

  test.each([
    ['a JSON array', JSON.stringify(tables, null, 2)],
    ['multi-line JSON', tables.map((table) => JSON.stringify(table, null, 2)).join('\n')],
    ['CRLF and extra blank lines', `\n${GRID}\n\n\n${SECOND_GRID}\n\n`.replaceAll('\n', '\r\n')],
    ['a fence around each', `\`\`\`\n${GRID}\n\`\`\`\n\n\`\`\`tablefold\n${SECOND_GRID}\n\`\`\`\n`],
    ['a fence around all', `\`\`\`tablefold\n${GRID}\n\n${SECOND_GRID}\n\`\`\`\n`],
  ])('parses a table list from %s', (_, text) => {
    expect(parseTables(text)).toEqual(tables)
  })

  test('preserves the digits of a JSON number, and rejects a truncated array', () => {
    const list = '[{"body":[[2.50]]}, {"body":[["}"]]}]'
    expect(parseTables(list).map(({ body }) => body)).toEqual([[['2.50']], [['}']]])
    expect(() => parseTables(list.slice(0, -1))).toThrow(/cut short|truncated/)
  })

  test('names the invalid table in the error', () => {
    const { status, stdout, stderr } = runTablefold(['restore'], {
      input: `${GRID}\n\n{"body":[[{"valu":1}]]}`,
    })
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toMatch(/Table 2: .*valu/)
  })

  test('input with no table is an error', () => {
    expect(runTablefold(['compress'], { input: '<p>None' })).toMatchObject({ status: 1, stdout: '' })
    expect(runTablefold(['restore'], { input: '\n' }).stderr).toContain('is empty')
    expect(runTablefold(['restore'], { input: TABLE })).toMatchObject({ status: 1, stdout: '' })
  })

  test('--original rewrites each table of a page, and requires the same table count', () => {
    const cwd = createFixtureDirectory({ 'page.html': PAGE })
    const args = ['restore', '--original', 'page.html']
    const input = `${GRID}\n\n${SECOND_GRID.replace('40 m', '41 m')}\n`
    expect(runTablefold(args, { input, cwd }).stdout).toBe(PAGE.replace('40 m', '41 m'))
    expect(runTablefold(args, { input: GRID, cwd }).stderr).toContain('has 1 table and the original has 2')
  })

  test('CSV ends each record with CRLF', () => {
    const { stdout } = runTablefold(['compress', '--format', 'csv'], { input: SECOND_TABLE + SECOND_TABLE })
    expect(stdout).toBe('Pit,Depth\r\nNorth,40 m\r\n\r\nPit,Depth\r\nNorth,40 m\r\n')
  })
})

describe('verify', () => {
  test('exits 0 for a page that round-trips', () => {
    expect(runTablefold(['verify'], { input: PAGE })).toMatchObject({
      status: 0,
      stdout: 'standard input: ok, 2 tables the same through grid, json, json-short\n',
    })
  })

  test('--against prints each difference with its position, and exits 1', () => {
    const cwd = createFixtureDirectory({
      'page.html': PAGE,
      'same.html': expand(shrink(PAGE)),
      'edited.html': PAGE.replace('40 m', '41 m'),
    })
    const { status, stdout } = runTablefold(
      ['verify', 'edited.html', 'same.html', '--against', 'page.html'],
      {
        cwd,
      },
    )
    expect(status).toBe(1)
    expect(splitLines(stdout)).toEqual([
      expect.stringMatching(/^edited.html: Table 2, row 2, column 2: .*41 m.*40 m/),
      'same.html: ok, 2 tables the same as in page.html',
    ])
  })
})

test('--css applies external style sheets, and verify reads the tables with them', () => {
  const cwd = createFixtureDirectory({
    'page.html': '<table><tr><th>Lake<th>Depth<tr><td>Osk<td><span class=key>0007</span>7</table>',
    'site.css': '.key { display: none }',
  })
  const run = (command) => runTablefold([command, 'page.html', '--css', 'site.css'], { cwd })
  expect(run('compress').stdout).toBe('Lake|Depth\n---\nOsk|7\n')
  expect(run('verify').status).toBe(0)
})
