import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { countReferenceTokens } from '../../harness/audit/chunks'
import { auditDocumentChunks, auditFit } from '../../harness/audit/document-chunks'
import { compressAll, expand, restore, shrink } from '../../src/index'
import { toMarkdown } from '../../src/markdown/index'
import { chunkDocument, fit } from '../../src/tokens/index'
import {
  COUNTERS,
  captureError,
  createArray,
  createSentences,
  createWellTable,
  tableArbitrary,
} from './tables'

const SMALL_TABLE = '<table><tr><th>Tin<tr><td>4</table>'
const createTableHtml = (rows) => restore(createWellTable(rows))
const report = `# Survey\n\nWe measured twice. Levels are in metres.\n\n${createTableHtml(60)}\n\n${createSentences(3)}\n`
const getTexts = (chunks) => chunks.map((chunk) => chunk.text)

describe('chunkDocument', () => {
  test('slices prose, and prepends the heading and preceding sentence to each table chunk', () => {
    const chunks = chunkDocument(report, { maxTokens: 100 })
    expect(auditDocumentChunks(report, chunks, 100)).toEqual([])
    expect(chunks[0].text).toBe('# Survey\n\nWe measured twice. Levels are in metres.\n\n')
    const captions = chunks.slice(1, -1).map(({ table }) => table.caption)
    expect(captions.length).toBeGreaterThan(3)
    expect(new Set(captions)).toEqual(new Set(['Survey\nLevels are in metres.\nWell log']))
  })

  test.each(['markdown', 'html'])('returns the same chunks for a document shrunk as %s', (syntax) => {
    const options = { maxTokens: 100 }
    expect(getTexts(chunkDocument(shrink(report, { syntax }), options))).toEqual(
      getTexts(chunkDocument(report, options)),
    )
  })

  test.each([
    ['<h2>Costs &amp; <i>fees</i></h2><p>First. In <b>euros</b>:</p>', 'Costs & fees\nIn euros:'],
    [
      '<div><span style="font-weight:700">Balance sheet</span></div><div>(In millions)</div>',
      'Balance sheet\n(In millions)',
    ],
    ['<p>Balance sheet</p><p>(In millions)</p>', 'Balance sheet\n(In millions)'],
    ['Results\n=======\n\n**Table 2. Yield**\n\n', 'Results\nTable 2. Yield'],
    ['Old text. Table 2. U.S. Sales by\nregion\n\n', 'Table 2. U.S. Sales by region'],
    ['## 资产负债表\n\n前一句。主要数据如下。\n\n单位：万元\n\n', '资产负债表\n主要数据如下。\n单位：万元'],
    ['# Real\n\n```sh\n# comment\n```\n\n![](chart.png)\n\n', 'Real'],
    [
      '<h1>Real</h1><script>"<h1>no</h1>"</script><div style="display:none"><div>no</div></div><!-- no -->',
      'Real',
    ],
    [`# A\n\nOf the first only.\n\n${SMALL_TABLE}\n\n`, 'A'],
    [`<p>TABLE 1: TIN</p>${SMALL_TABLE}<p>More:</p>`, 'More:'],
    [`<p>These tables are in tons:</p>${SMALL_TABLE}<p>Page 7</p><hr>`, 'These tables are in tons:'],
    ['Counted in May. Sold in 2024. Apple Inc. Sales follow.\n\n', 'Apple Inc. Sales follow.'],
    ['# Real\n\n```md\n```sh\n# comment\n```\n\n', 'Real'],
    ['', undefined],
  ])('extracts the context from %j', (before, context) => {
    expect(chunkDocument(before + SMALL_TABLE, { maxTokens: 200 }).at(-1).table.caption).toBe(context)
  })

  test('shortens the context before splitting the table', () => {
    const document = `# Tin\n\n${'very '.repeat(40)}long:\n\n${SMALL_TABLE}`
    expect(chunkDocument(document, { maxTokens: 30 }).at(-1).text).toBe('Caption: Tin\nTin\n---\n4')
  })

  test('splits prose at paragraphs, then sentences, and keeps a heading with its text', () => {
    const splitProseText = (prose) =>
      getTexts(chunkDocument(prose, { maxTokens: 30, count: (text) => text.length }))
    expect(splitProseText('One. Two.\n\nThree is here. Four is too.')).toEqual([
      'One. Two.\n\n',
      'Three is here. Four is too.',
    ])
    expect(splitProseText('Three is here. Four is here as well.')).toEqual([
      'Three is here. ',
      'Four is here as well.',
    ])
    expect(splitProseText('<p>One. Two.</p><p>Three. Four is here too.</p>')).toEqual([
      'One. Two.',
      'Three. Four is here too.',
    ])
    expect(splitProseText('One.\n\n# Two\n\nThree is now here.')).toEqual([
      'One.\n\n',
      '# Two\n\nThree is now here.',
    ])
    expect(splitProseText('This one. Has thirty in all!!!\n\nNext')).toEqual([
      'This one. Has thirty in all!!!',
      '\n\nNext',
    ])
  })

  test('applies splitProse, computes the offsets of its results and enforces the budget', () => {
    const chunkWithSplitter = (splitProse) =>
      chunkDocument('ab ab cd ef', { maxTokens: 5, count: (text) => text.length, splitProse }).map(
        ({ text, start, end }) => `${text}@${start}-${end}`,
      )
    expect(chunkWithSplitter((text) => text.split(' '))).toEqual(['ab@0-2', 'ab@3-5', 'cd@6-8', 'ef@9-11'])
    expect(chunkWithSplitter(() => ['ab ab', 'ab cd', 'cd ef'])).toEqual([
      'ab ab@0-5',
      'ab cd@3-8',
      'cd ef@6-11',
    ])
    expect(chunkWithSplitter((text) => [text.slice(0, 8).toUpperCase()])).toEqual(['AB AB@0-11', ' CD@0-11'])
  })

  test('keeps foster-parented text and unparsable blocks', () => {
    for (const syntax of ['html', 'markdown'])
      expect(chunkDocument('<table>Stray.<tr><td>a</table>', { maxTokens: 50, syntax })[0].text).toBe(
        'Stray.',
      )
    expect(getTexts(chunkDocument('```tablefold\na|b', { maxTokens: 50 }))).toEqual(['```tablefold\na|b'])
    expect(chunkDocument(' \n', { maxTokens: 50 })).toEqual([])
  })

  test('throws with a sufficient minTokens if the budget is too small', () => {
    const { minTokens } = captureError(() => chunkDocument(`👩‍🚀${SMALL_TABLE}`, { maxTokens: 1 }))
    expect(chunkDocument(`👩‍🚀${SMALL_TABLE}`, { maxTokens: minTokens }).length).toBeGreaterThan(1)
  })
})

describe('fit', () => {
  test('applies the lossless steps in order and stops at the first that fits', () => {
    const page = `<p>Sales</p><table>${'<tr><td>Tin<td><td>$<td>12'.repeat(9)}</table>`
    for (const text of [page, shrink(page, { tidy: false }), shrink(page)]) {
      expect(fit(page, { maxTokens: countReferenceTokens(text) })).toEqual({
        text,
        tokens: countReferenceTokens(text),
        omitted: [],
      })
    }
  })

  test('converts HTML prose before it omits a row', () => {
    const page = `<h1 class="${'wide '.repeat(99)}">Wells</h1><p>In metres.</p>${createTableHtml(9)}`
    const text = toMarkdown(page)
    const tokens = countReferenceTokens(text)
    expect(fit(page, { maxTokens: tokens })).toEqual({ text, tokens, omitted: [], converted: true })
    const truncated = fit(page, { maxTokens: tokens - 1 })
    expect(truncated.text).toMatch(/^# Wells\n\nIn metres\.\n\n```tablefold\n.*omitted]\n```$/s)
    expect(truncated).toMatchObject({
      converted: true,
      omitted: [{ table: 0, start: page.indexOf('<table'), end: page.length }],
    })
  })

  test('reports the omitted rows, and keeps the header and footer', () => {
    const page = `# Wells\n\n${restore({ ...createWellTable(50), footer: [['All', '1', '2']] })}\n\nEnd.`
    const result = fit(page, { maxTokens: 66 })
    expect(result.text).toMatch(
      /^# Wells\n\n```tablefold\nCaption: Well log\n.*\nW2\|32\|52\n\[47 rows omitted]\n===\nAll\|1\|2\n```\n\nEnd\.$/s,
    )
    expect(result.omitted).toEqual([
      { table: 0, start: 9, end: page.length - 6, rows: createArray(47, (index) => index + 5) },
    ])
  })

  test('truncates the longest tables first and fills the budget', () => {
    const { omitted, tokens } = fit(
      [createTableHtml(200), createTableHtml(5), createTableHtml(200)].join('\n'),
      { maxTokens: 500 },
    )
    expect(omitted.map(({ table }) => table)).toEqual([0, 2])
    expect(Math.abs(omitted[0].rows.length - omitted[1].rows.length)).toBeLessThan(2)
    expect(tokens).toBeGreaterThan(490)
  })

  test('truncates a table nested in a layout table, not the layout table', () => {
    const { text, omitted } = fit(`<table><tr><td>Menu<td>${createTableHtml(90)}</table>`, { maxTokens: 120 })
    expect(text).toMatch(/Menu.*Spring\|Autumn.*W0.*rows omitted/s)
    expect(omitted).toMatchObject([{ table: 0, start: 23 }])
  })

  test.each([
    ['a fence', report],
    ['a fence in a quote', `# A\r\n\r\n> ${createTableHtml(60)}\r\n`],
    ['a pre', createTableHtml(60)],
    ['a pre in a list item', `# A\n\n- see ${createTableHtml(60)} here\n`],
  ])('truncates a table that is already shrunk to %s', (_, page) => {
    const { text, omitted } = fit(shrink(page), { maxTokens: 150 })
    expect(compressAll(expand(text))[0].body.at(-1)[0]).toBe(`[${omitted[0].rows.length} rows omitted]`)
    expect(text.replace(/&#9[13];/g, '')).toContain(shrink(page).slice(0, 120))
  })

  test('throws with a sufficient minTokens instead of truncating prose', () => {
    const page = `${createSentences(30)}\n\n${createTableHtml(9)}`
    const { code, minTokens } = captureError(() => fit(page, { maxTokens: 100 }))
    expect(code).toBe('BUDGET_TOO_SMALL')
    expect(fit(page, { maxTokens: minTokens }).text).toMatch(
      /Buoy 29 was sighted.*\[table of 11 rows omitted]/s,
    )
  })
})

test('chunks and fits any document within any budget without unreported loss', async () => {
  const prose = fc.constantFrom(
    '',
    '<h2>Title</h2>',
    `<p>${createSentences(9)}</p>`,
    '强度。'.repeat(30),
    ' ',
  )
  const page = fc
    .array(fc.tuple(prose, tableArbitrary), { minLength: 1, maxLength: 3 })
    .map((parts) => `<!doctype html>${parts.map(([before, table]) => before + restore(table)).join('')}`)
  const count = fc.constantFrom(countReferenceTokens, ...Object.values(COUNTERS))
  await fc.assert(
    fc.property(page, fc.integer({ min: 100, max: 900 }), count, (page, maxTokens, count) => {
      const options = { maxTokens, count }
      expect(auditDocumentChunks(page, chunkDocument(page, options), maxTokens, count)).toEqual([])
      options.maxTokens += captureError(() => fit(page, { count, maxTokens: 1 })).minTokens
      expect(auditFit(page, fit(page, options), options.maxTokens, count)).toEqual([])
    }),
    { seed: Number(process.env.SEED ?? 4), numRuns: 12 * Number(process.env.RUNS ?? 1) },
  )
})

test('returns no chunk for an empty data table', () => {
  const chunks = chunkDocument('<p>Title</p><table role=table><tr><td><td>&nbsp;</table>', { maxTokens: 50 })
  expect(chunks.map(({ text }) => text)).toEqual(['Title'])
})
