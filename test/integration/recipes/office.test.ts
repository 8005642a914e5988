// Runs the workbook and Word recipes with the real readers on generated files.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../../../harness/corpus/samples'
import { createProject, findCodeBlock, importFromSource, runModule } from './code-blocks'

const reader = importFromSource(readFileSync(join(ROOT, 'examples/office/read-workbook.mjs'), 'utf8'))
const createOfficeProject = () => createProject({ 'read-workbook.mjs': reader }, 'examples/office')

test('a workbook keeps its merged cells and its displayed numbers', () => {
  const cwd = createOfficeProject()
  runModule(
    `import ExcelJS from 'exceljs'
    const workbook = new ExcelJS.Workbook()
    const sheet = workbook.addWorksheet('Ores')
    sheet.addRows([
      ['Metal', 'Sales', null, 'Date'],
      [null, 'Amount', 'Share'],
      [{ richText: [{ text: 'T' }, { text: 'in' }] }, -1234.5, { formula: '1/8', result: 0.125 }, new Date('2031-03-01')],
      [{ text: 'Lead', hyperlink: '#Ores!A1' }, 0.1 + 0.2, { formula: '0/8', result: 0 }, { error: '#N/A' }],
    ])
    for (const range of ['A1:A2', 'B1:C1', 'D1:D2']) sheet.mergeCells(range)
    const formats = { B3: '#,##0.00;(#,##0.00)', C3: '0.0%', C4: '0.0%', D3: 'd mmm yyyy' }
    for (const [address, format] of Object.entries(formats)) sheet.getCell(address).numFmt = format
    workbook.addWorksheet('Hidden', { state: 'hidden' }).addRow(['secret'])
    await workbook.xlsx.writeFile('book.xlsx')`,
    cwd,
  )
  expect(runModule(findCodeBlock('book.xlsx'), cwd).stdout).toBe(
    'Ores\nMetal|Sales|<|Date\n^|Amount|Share|^\n---\nTin|(1,234.50)|12.5%|1 Mar 2031\nLead|0.3|0.0%|#N/A\n',
  )
})

test('a Word file keeps its headings and merged cells', () => {
  const cwd = createOfficeProject()
  runModule(
    `import { writeFileSync } from 'node:fs'
    import { Document, Packer, Paragraph, Table, TableCell, TableRow } from 'docx'
    const createCell = ([text, spans]) => new TableCell({ children: [new Paragraph(text)], ...spans })
    const rows = [[['Metal'], ['Tons']], [['Tin', { rowSpan: 2 }], ['4']], [['5']]]
    const table = new Table({ rows: rows.map((row) => new TableRow({ children: row.map(createCell) })) })
    const children = [new Paragraph({ text: 'Stock', heading: 'Heading1' }), table]
    writeFileSync('report.docx', await Packer.toBuffer(new Document({ sections: [{ children }] })))`,
    cwd,
  )
  expect(runModule(findCodeBlock('report.docx'), cwd).stdout.trimEnd()).toBe(
    '# Stock\n\n```tablefold\nMetal|Tons\n----\nTin|4\n^|5\n```',
  )
})
