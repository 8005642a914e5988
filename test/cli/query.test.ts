import { expect, test } from 'vitest'
import { createFixtureDirectory, runTablefold } from './run'

const SUM_QUERY = '{"aggregate":[{"op":"sum","column":"Tons"}]}'
const HTML_TABLE = '<table><tr><th>Metal<th>Tons<tr><td>Tin<td>4<tr><td>Zinc<td>9</table>'
const GRID_TEXT = 'Metal|Tons\n---\nTin|4\nZinc|9\n'
const FILES = {
  'a.html': HTML_TABLE,
  'a.md': '| Metal | Tons |\n| --- | --- |\n| Tin | 4 |\n| Zinc | 9 |\n',
  'shrunk.md': `# Stock\n\n\`\`\`tablefold\n${GRID_TEXT}\`\`\`\n`,
  'a.csv': 'Metal;Tons\nTin;4,5\nZinc;8,5\n',
  'a.txt': GRID_TEXT,
  'a.json': '{"headers":[["Metal","Tons"]],"body":[["Tin","4"],["Zinc","9"]]}',
}
const cwd = createFixtureDirectory({
  ...FILES,
  'two.html': `${HTML_TABLE}<p>Stock (in thousands)</p>${HTML_TABLE}`,
})

test.each(Object.keys(FILES))('queries %s', (name) => {
  expect(runTablefold(['query', SUM_QUERY, name], { cwd })).toMatchObject({
    status: 0,
    stdout: 'sum(Tons)\n---\n13\n',
  })
})

test('reads standard input, and writes notes to standard error', () => {
  expect(
    runTablefold(['query', '{"offset":1}', '--format', 'csv'], { input: `${GRID_TEXT}Total|13` }),
  ).toMatchObject({
    status: 0,
    stdout: 'Metal,Tons\r\nZinc,9\n',
    stderr: 'tablefold: Left out as totals or footers: "Total".\n',
  })
})

test('--table selects a table, with the scale in the text above it', () => {
  expect(
    JSON.parse(runTablefold(['query', SUM_QUERY, 'two.html', '--table', '2', '--json'], { cwd }).stdout),
  ).toEqual({
    columns: ['sum(Tons)'],
    rows: [[13]],
    notes: ['The scale "Stock (in thousands)" of "Tons" was not applied: values are as written.'],
  })
})

test.each([
  [
    [SUM_QUERY, 'two.html'],
    1,
    'two.html: The input has 2 tables. Choose one with --table:\n1: "Metal", "Tons"\n2: "Metal", "Tons"\n',
  ],
  [
    ['{"columns":["Mass"]}', 'a.html'],
    1,
    'a.html: No column is named "Mass". The columns are: "Metal", "Tons".\n',
  ],
  [
    ['a.html'],
    2,
    `Pass a JSON query, such as '{"limit":5}', before the file.\nSee: tablefold query --help\n`,
  ],
  [['{}', 'a.html', 'a.md'], 2, 'A query reads one table. Pass one file.\nSee: tablefold query --help\n'],
])('rejects %j', (args, status, message) => {
  expect(runTablefold(['query', ...args], { cwd })).toMatchObject({
    status,
    stdout: '',
    stderr: `tablefold: ${message}`,
  })
})
