// Pathological HTML and compact text, each with the calls that process it and a check of the result.

import type * as Tablefold from '../../src/index'

export type Core = typeof Tablefold

export interface PathologicalCase {
  /** The entry point that `checkResult` imports besides the core. It is loaded before the timed section. */
  entryPoint?: string
  createInput(): string
  /** Returns whether the result is correct. Throwing a TablefoldError also passes. */
  checkResult(core: Core, input: string): boolean | Promise<boolean>
}

/** Without the role, a table of one cell could be layout, which `shrink` does not replace. */
const wrapInCell = (content: string): string => `<table role=table><tr><td>${content}</td></tr></table>`
/** Misnested tags force the parse5 fallback. */
const wrapInMisnestedCell = (content: string): string => wrapInCell(`<b><p></b>${content}`)
const createAttributes = (): string => Array.from({ length: 100_000 }, (_, index) => ` a${index}=1`).join('')
const HUGE_SPAN = '<td colspan=1000 rowspan=65534>x'

/**
 * The single cell must contain `getExpectedText()` after a grid text round trip, and `shrink` must replace
 * the table.
 */
const createCellCase = (
  createInput: () => string,
  getExpectedText: () => string = () => 'x',
): PathologicalCase => ({
  createInput,
  checkResult: ({ cellText, compress, parse, shrink, stringify }, html) =>
    cellText(parse(stringify(compress(html, { headerRows: 0 }))).body[0]![0]!) === getExpectedText() &&
    shrink(html) !== html,
})
const createSpanCase = (createInput: () => string): PathologicalCase => ({
  createInput,
  checkResult: ({ compress, restore, stringify, tidy }, html) =>
    restore(stringify(tidy(compress(html)))).split('>x<').length === 10_001,
})
const createCompactTextCase = (createInput: () => string, rowCount: number): PathologicalCase => ({
  createInput,
  checkResult: ({ flatten, restore, stringify }, text) =>
    restore(text).split('<tr>').length === rowCount + 1 &&
    flatten(text).rows.length === rowCount &&
    stringify(text, { format: 'csv' }) !== '',
})
export const createProseCase = (createInput: () => string): PathologicalCase => ({
  createInput: () => `${createInput()}\n\n${wrapInCell('x')}`,
  checkResult: ({ expand, shrink }, document) =>
    (['html', 'markdown', undefined] as const).every(
      (syntax) => expand(shrink(document, { syntax }), { syntax, original: document }) === document,
    ),
})
const createJsonRow = (cellCount: number): string =>
  `[${Array(cellCount).fill('{"v":"x","r":65534,"c":1000}')}]`

export const TABLE_CASES: Record<string, PathologicalCase> = {
  '100,000 nested tables': createCellCase(() => `${'<table><tr><td>'.repeat(100_000)}x`),
  '100,000 nested `div`': createCellCase(() => wrapInCell(`${'<div>'.repeat(100_000)}x`)),
  '100,000 unclosed `b`': createCellCase(() => wrapInCell(`${'<b>'.repeat(100_000)}x`)),
  '100,000 unclosed `b`, parse5 fallback': createCellCase(() =>
    wrapInMisnestedCell(`${'<b>'.repeat(100_000)}x`),
  ),
  '400 `b` reopened in 100,000 paragraphs': createCellCase(
    () =>
      wrapInCell(
        `<p>${Array.from({ length: 400 }, (_, index) => `<b id=${index}>`).join('')}${'<p>x'.repeat(100_000)}`,
      ),
    () => Array(100_000).fill('x').join('\n'),
  ),
  '100,000 foster-parented elements between rows': createCellCase(
    () => `<table>${'<i>y</i>'.repeat(100_000)}<tr><td>x`,
  ),
  '1,000,000 unmatched end tags, 500 deep': createCellCase(() =>
    wrapInCell(`${'<span>'.repeat(500)}${'</x>'.repeat(1_000_000)}x`),
  ),
  '10,000 huge spans in one row': createSpanCase(() => `<table><tr>${HUGE_SPAN.repeat(10_000)}</table>`),
  '10,000 huge spans, one per row': createSpanCase(
    () => `<table>${`<tr>${HUGE_SPAN}`.repeat(10_000)}</table>`,
  ),
  '10,000 huge spans in 100 rows': createSpanCase(
    () => `<table>${`<tr>${HUGE_SPAN.repeat(100)}`.repeat(100)}</table>`,
  ),
  'a 50 MB attribute': createCellCase(() => wrapInCell(`<img src="${'a'.repeat(50e6)}">x`)),
  'a 50 MB style': createCellCase(() => wrapInCell(`<i style="${'top:1px;'.repeat(50e6 / 8)}">x`)),
  'a 50 MB attribute, parse5 fallback': createCellCase(() =>
    wrapInMisnestedCell(`<img src="${'a'.repeat(50e6)}">x`),
  ),
  '100,000 attributes': createCellCase(() => wrapInCell(`<i${createAttributes()}>x`)),
  '100,000 attributes, parse5 fallback': createCellCase(() =>
    wrapInMisnestedCell(`<i${createAttributes()}>x`),
  ),
  '1,000,000 `<`': createCellCase(
    () => wrapInCell('<'.repeat(1e6)),
    () => '<'.repeat(1e6),
  ),
  '1,000,000 `&`': createCellCase(
    () => wrapInCell('&'.repeat(1e6)),
    () => '&'.repeat(1e6),
  ),
  '1,000,000 `&`, parse5 fallback': createCellCase(
    () => wrapInMisnestedCell('&'.repeat(1e6)),
    () => '&'.repeat(1e6),
  ),
  '1,000,000 spaces between digits': createCellCase(
    () => wrapInCell(`<pre>1${' '.repeat(1e6)}x</pre>`),
    () => `1${' '.repeat(1e6)}x`,
  ),
  '1,000,000 `<` in prose': createProseCase(() => '<'.repeat(1e6)),
  '200,000 unclosed tags and comments in prose': createProseCase(() => '<a b="<!--<script>'.repeat(200_000)),
  '10,000 unclosed `table` in prose': createProseCase(() => `# T\n\n${'a <table> '.repeat(10_000)}`),
  '1,000 runs of backticks, all different': createProseCase(() =>
    Array.from({ length: 1000 }, (_, runIndex) => `a${'`'.repeat(runIndex + 1)}`).join(''),
  ),
  '1,000,000 `>` before a table': createProseCase(() => '>'.repeat(1e6)),
  'JSON that declares a billion slots': createCompactTextCase(
    () => `{"body":[${createJsonRow(16)}${',[]'.repeat(65_533)}]}`,
    65_534,
  ),
  'grid text that declares a billion slots': createCompactTextCase(
    () => `${Array(16).fill('x|<*999').join('|')}${'\n^*16000'.repeat(65_533)}`,
    65_534,
  ),
  'grid text that declares a billion columns': createCompactTextCase(() => 'x|<*1000000000', 1),
  'grid text whose short lines imply a billion cells': createCompactTextCase(
    () => `${'|'.repeat(1e5)}\n${'x\n'.repeat(1e4)}`,
    10_001,
  ),
  'a 1 MB cell that fills 65,534 slots': createCompactTextCase(
    () => `${'x'.repeat(1e6)}\n${'^\n'.repeat(65_533)}`,
    65_534,
  ),
  'JSON arrays nested 100,000 deep': createCompactTextCase(
    () => `{"body":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    1,
  ),
  'JSON marks nested 100,000 deep': createCompactTextCase(
    () => `{"body":[[{"v":${'[{"sup":'.repeat(100_000)}"x"${'}]'.repeat(100_000)}}]]}`,
    1,
  ),
  'JSON tables nested 100,000 deep': createCompactTextCase(
    () => `${'{"body":[[{"v":[{"table":'.repeat(100_000)}{"body":[]}${'}]}]]}'.repeat(100_000)}`,
    1,
  ),
  'grid text with 100,000 unclosed links': createCompactTextCase(() => '[a]('.repeat(1e5), 1),
  'grid text with 1,000,000 dashes': createCompactTextCase(() => `${'-'.repeat(1e6)}x`, 1),
}
