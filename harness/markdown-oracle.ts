// Compares the tables that we find in Markdown with those in the HTML that markdown-it renders from it.

import { createRequire } from 'node:module'
import MarkdownIt from 'markdown-it'
import { compressAll, segments, type Table } from '../src/index'

export interface OracleCase {
  /** The path of a corpus document, or the number of a CommonMark example. */
  id: string | number
  text: string
}

const OPTIONS = { links: true, emphasis: true }
const PIPE_TABLE = 'a|b\n-|-\n1|2\n'
const MARGINS = ['', '  ', '    ', '> ']

const markdownIt = new MarkdownIt({ html: true })
// markdown-it percent-encodes link targets, which a browser does only when it follows them.
markdownIt.normalizeLink = markdownIt.normalizeLinkText = (url) => url

export function readOwnTables(text: string): Table[] {
  return segments(text, { ...OPTIONS, syntax: 'markdown' }).flatMap(({ table }) => table ?? [])
}

/** An image with no description has no `alt` for us, and an empty one for markdown-it. */
export function readOracleTables(text: string): Table[] {
  return compressAll(markdownIt.render(text).replaceAll(' alt=""', ''), OPTIONS)
}

/** Returns the cases in which the tables, or the values of their cells, differ. */
export function findDisagreements(cases: OracleCase[]): OracleCase[] {
  const serializeCells = (tables: Table[]): string =>
    JSON.stringify(tables.map(({ headers, body }) => [headers, body]))
  return cases.filter(
    ({ text }) => serializeCells(readOwnTables(text)) !== serializeCells(readOracleTables(text)),
  )
}

/** Derives documents from the examples of the CommonMark specification that have no table tags of their own. */
export function deriveSpecCases(): Record<'inPipeCell' | 'beforePipeTable' | 'inHtmlCell', OracleCase[]> {
  const { tests } = createRequire(import.meta.url)('commonmark-spec') as {
    tests: { number: number; markdown: string }[]
  }
  const examples = tests
    .map(({ number, markdown }) => ({ id: number, text: markdown.replaceAll('→', '\t') }))
    .filter(({ text }) => !/<t(?:able|[dr])/.test(text))
  return {
    inPipeCell: examples.flatMap(({ id, text }) => {
      const [, line, rest] = /^(.*\S.*)\n(\n[\s\S]*|)$/.exec(text) ?? []
      return line ? { id, text: `h|k\n-|-\n| ${line.replaceAll('|', '\\|')} | z |\n${rest}` } : []
    }),
    beforePipeTable: examples.flatMap(({ id, text }) =>
      ['', '\n'].flatMap((gap) =>
        MARGINS.map((margin) => ({ id, text: text + gap + PIPE_TABLE.replace(/^(?=.)/gm, margin) })),
      ),
    ),
    inHtmlCell: examples.map(({ id, text }) => ({
      id,
      text: `<table role="table"><tr><th>h<th>k<tr><td>x<td>y<tr><td>x<td>\n\n${text}\n</td></tr></table>\n`,
    })),
  }
}
