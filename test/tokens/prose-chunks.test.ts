import { expect, test } from 'vitest'
import { chunkDocument, fit } from '../../src/tokens/index'

const getTexts = (document, maxTokens) => chunkDocument(document, { maxTokens }).map(({ text }) => text)
const createLines = (from, to, margin = '') =>
  Array.from({ length: to - from }, (_, index) => `${margin}let value${from + index} = 1\n`).join('')

test.each([
  ['HTML', `<pre class=language-js>${createLines(0, 8)}</pre>`],
  ['Markdown', `\`\`\`js\n${createLines(0, 8)}\`\`\``],
])('each part of a split code block in %s has both fences', (_, document) => {
  expect(getTexts(document, 35)).toEqual([
    `\`\`\`js\n${createLines(0, 4)}\`\`\``,
    `\`\`\`js\n${createLines(4, 8)}\`\`\``,
  ])
})

test('a repeated fence keeps its marker and block quote', () => {
  expect(getTexts(`> ~~~~js\n${createLines(0, 8, '> ')}> ~~~~`, 45)).toEqual([
    `> ~~~~js\n${createLines(0, 4, '> ')}> ~~~~`,
    `> ~~~~js\n${createLines(4, 8, '> ')}> ~~~~`,
  ])
})

test('HTML prose omits page numbers in sequence, and keeps other numbers before a rule', () => {
  const createPages = (numbers) => `<p>One.<p>${numbers[0]}<hr><p>Two.<p>${numbers[1]}<hr><p>Three.`
  expect(getTexts(createPages([7, 8]), 200)).toEqual(['One.\n\nTwo.\n\nThree.'])
  expect(getTexts(createPages([7, 42]), 200)).toEqual(['One.\n\n7\n\n---\n\nTwo.\n\n42\n\n---\n\nThree.'])
})

test('the tags around a table in Markdown are in no chunk', () => {
  const document = '# Yield\n\n<div><html><body><table><tr><th>a<tr><td>1</table></body></html></div>\n\nEnd.'
  expect(getTexts(document, 200)).toEqual(['Caption: Yield\na\n---\n1', 'End.'])
})

test.each([
  ['![Chart](data:image/png;base64,DATA)', 'Chart'],
  ['![Chart](data:image/png;base64,DATA "Title")', 'Chart'],
  ['![Chart][1]\n\n[1]: <data:image/png;base64,DATA>', '![Chart][1]\n\n'],
])('fit removes the image data of %s before it omits a row', (image, expected) => {
  const document = `# Yield\n\n|a|b|\n|-|-|\n|1|2|\n\n${image.replace('DATA', 'QUJD'.repeat(500))}`
  expect(fit(document, { maxTokens: 60 })).toEqual({
    text: `# Yield\n\n\`\`\`tablefold\na|b\n---\n1|2\n\`\`\`\n\n${expected}`,
    tokens: expect.any(Number),
    omitted: [],
    converted: true,
  })
})

test('of two captions between two tables, each table gets the nearer one', () => {
  const document = '|a|b|\n|-|-|\n|1|2|\n\nTable 3: Oats\n\nTable 4: Rye\n\n|c|d|\n|-|-|\n|3|4|'
  expect(getTexts(document, 200)).toEqual([
    'Caption: Table 3: Oats\na|b\n---\n1|2',
    'Caption: Table 4: Rye\nc|d\n---\n3|4',
  ])
})

test.each(['Table:', ':'])(
  'a Pandoc caption that starts with "%s" belongs to the table above it',
  (prefix) => {
    const document = `|a|b|\n|-|-|\n|1|2|\n\n${prefix} Oats\n\n|c|d|\n|-|-|\n|3|4|\n\n${prefix} Rye`
    expect(getTexts(document, 200)).toEqual([
      `Caption: ${prefix} Oats\na|b\n---\n1|2`,
      `Caption: ${prefix} Rye\nc|d\n---\n3|4`,
    ])
  },
)

test('the caption of a picture is not the title of the next table', () => {
  expect(getTexts('![](a.png)\n\nFigure 2: Map\n\n|a|b|\n|-|-|\n|1|2|', 200)).toEqual([
    '![](a.png)\n\nFigure 2: Map\n\n',
    'a|b\n---\n1|2',
  ])
})

test("a converter's comments make no chunk", () => {
  expect(getTexts('|a|b|\n|-|-|\n|1|2|\n\n<!-- image -->\n\n<!-- PageBreak -->', 200)).toEqual([
    'a|b\n---\n1|2',
  ])
})
