// Invented tables and documents in the markup of common sources.

const MERGED_CELLS_HTML = `<table class="datasheet">
  <caption>Rolled sheet, 2 mm</caption>
  <thead>
    <tr><th rowspan="2">Alloy</th><th rowspan="2">Temper</th><th colspan="2">Strength (MPa)</th></tr>
    <tr><th>Tensile</th><th>Yield</th></tr>
  </thead>
  <tbody>
    <tr><td rowspan="2">AlMg3</td><td>H22</td><td class="number">220</td><td class="number">130</td></tr>
    <tr><td>H24</td><td class="number">240</td><td class="number">160</td></tr>
    <tr><td rowspan="2">AlSi1MgMn</td><td>T6</td><td class="number">310</td><td class="number">260</td></tr>
    <tr><td>O</td><td colspan="2" class="note">not tested</td></tr>
  </tbody>
</table>`

function createFilingHtml(): string {
  const createCell = (text: string, style = '', colspan = 1): string =>
    `<td${colspan > 1 ? ` colspan="${colspan}"` : ''} style="padding:2px 1pt;vertical-align:bottom;${style}">` +
    `${text && `<span style="font-family:Helvetica,sans-serif;font-size:9pt">${text}</span>`}</td>`
  const createHeaderCells = (text: string, colspan: number): string =>
    createCell('') + createCell(text, 'font-weight:700', colspan)
  const createAmountCells = (text: string): string =>
    createCell('') +
    createCell('$') +
    createCell(text.replace(')', ''), 'text-align:right') +
    createCell(text.endsWith(')') ? ')' : '')
  const createRowCells = (label: string, amounts: string[], style = ''): string =>
    createCell(label, style) + amounts.map(createAmountCells).join('')
  const rows = [
    createCell('') + createHeaderCells('Year ended March 31', 7),
    createCell('') + createHeaderCells('2025', 3) + createHeaderCells('2024', 3),
    createRowCells('Freight', ['8,412', '7,950'], 'padding-left:12pt'),
    createRowCells('Passengers', ['3,077', '3,164'], 'padding-left:12pt'),
    createRowCells('Total revenue', ['11,489', '11,114']),
    createRowCells('Net income (loss)', ['612', '(238)']),
  ]
  return `<table style="border-collapse:collapse;width:100%">\n${rows.map((row) => `<tr>${row}</tr>\n`).join('')}</table>`
}

const PDF_CONVERTER_MARKDOWN = `## 各站降水量

<table><tr><td rowspan=2 colspan=1>站点</td><td rowspan=1 colspan=2>降水量（毫米）</td><td rowspan=2 colspan=1>同比</td></tr><tr><td rowspan=1 colspan=1>六月</td><td rowspan=1 colspan=1>七月</td></tr><tr><td rowspan=1 colspan=1>东岭</td><td rowspan=1 colspan=1>182.4</td><td rowspan=1 colspan=1>240.1</td><td rowspan=1 colspan=1>+6.2%</td></tr><tr><td rowspan=1 colspan=1>西湾</td><td rowspan=1 colspan=1>96.0</td><td rowspan=1 colspan=1>131.7</td><td rowspan=1 colspan=1>-3.5%</td></tr></table>
`

function createReportHtml(): string {
  const createParagraph = (text: string, style = ''): string =>
    `<div style="margin-top:9pt"><span style="font-family:Helvetica,sans-serif;font-size:10pt;${style}">${text}</span></div>`
  const createHeading = (text: string): string => createParagraph(text, 'font-weight:700')
  return [
    '<!doctype html><title>Annual report</title>',
    createParagraph('Example Ferries: annual report', 'font-size:16pt;font-weight:700'),
    createHeading('Results of operations'),
    createParagraph(
      'Freight grew on the northern route, while a longer winter refit reduced passenger sailings.',
    ),
    createParagraph('The following table shows revenue and net income (in thousands):'),
    createFilingHtml(),
    createHeading('Fleet'),
    createParagraph('Two of the three vessels are owned. The lease of the third ends in 2028.'),
    `<table>
<tr><th>Vessel</th><th>Built</th><th>Passengers</th><th>Lane metres</th></tr>
<tr><td>Tern</td><td>2009</td><td>600</td><td>1,200</td></tr>
<tr><td>Petrel</td><td>2016</td><td>850</td><td>1,650</td></tr>
<tr><td>Skua</td><td>2021</td><td>12</td><td>2,400</td></tr>
</table>`,
  ].join('\n')
}

export const EXAMPLES = [
  { name: 'Merged cells', source: MERGED_CELLS_HTML, view: 'table' },
  { name: 'A filing', source: createFilingHtml(), view: 'table' },
  { name: 'From a PDF', source: PDF_CONVERTER_MARKDOWN, view: 'table' },
  { name: 'A report', source: createReportHtml(), view: 'document' },
]
