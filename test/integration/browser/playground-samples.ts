// Invented data in the markup that filings, Excel and Google Sheets use.

const createRow = (...texts: string[]) =>
  `<tr>${texts.map((text) => `<td style="padding:2px 1pt"><span>${text}</span></td>`).join('')}</tr>`

const createStatement = (title: string, rows: [label: string, current: string, previous: string][]) =>
  `<div><span style="font-weight:700">${title}</span></div><table style="width:100%">` +
  '<tr><td></td><td colspan="2"><b>2031</b></td><td></td><td colspan="2"><b>2030</b></td></tr>' +
  `${rows.map(([label, current, previous]) => createRow(label, '$', current, '', '$', previous)).join('')}</table>`

/** It starts with an empty table that draws a rule, and a table that lays out a check box. */
export const FILING = `<!doctype html><html><head><title>10-Q</title></head><body>
<table style="width:100%"><tr><td style="width:1%"></td><td></td></tr><tr><td colspan="2" style="border-bottom:3pt solid"></td></tr></table>
<table><tr><td>☒</td><td>Quarterly report of Example Ferries for the period ended March 31, 2031</td></tr></table>
${createStatement('Revenue', [
  ['Freight', '8,412', '7,950'],
  ['Passengers', '3,077', '3,164'],
])}
<p>Freight grew on the northern route.</p>
${createStatement('Expenses', [
  ['Fuel', '2,210', '2,305'],
  ['Crew', '4,018', '3,877'],
  ['Port fees', '960', '941'],
])}
${createStatement('Assets', [
  ['Vessels', '31,500', '33,100'],
  ['Cash', '1,204', '870'],
])}
${createStatement('Liabilities', [
  ['Loans', '12,000', '13,500'],
  ['Leases', '2,750', '3,020'],
])}
${createStatement('Dividends', [
  ['Declared', '300', '0'],
  ['Paid', '150', '0'],
])}
</body></html>`

const wrapExcelRows = (rows: string) =>
  `<html xmlns:v="urn:schemas-microsoft-com:vml"
xmlns:o="urn:schemas-microsoft-com:office:office"
xmlns:x="urn:schemas-microsoft-com:office:excel"
xmlns="http://www.w3.org/TR/REC-html40">

<head>
<meta http-equiv=Content-Type content="text/html; charset=utf-8">
<meta name=ProgId content=Excel.Sheet>
<meta name=Generator content="Microsoft Excel 15">
<link id=Main-File rel=Main-File href="file:///C:/Temp/msohtmlclip1/01/clip.htm">
<style>
<!--table
\t{mso-displayed-decimal-separator:"\\.";
\tmso-displayed-thousand-separator:"\\,";}
@page
\t{margin:.75in .7in .75in .7in;}
td
\t{padding-top:1px;
\tmso-ignore:padding;
\tcolor:black;
\tfont-size:11.0pt;
\tfont-weight:400;
\tmso-number-format:General;
\tvertical-align:bottom;
\twhite-space:nowrap;}
.xl65
\t{font-weight:700;
\ttext-align:center;}
.xl66
\t{mso-number-format:"\\#\\,\\#\\#0\\.00_\\)\\;\\\\\\(\\#\\,\\#\\#0\\.00\\\\\\)";}
.xl67
\t{white-space:normal;}
-->
</style>
</head>

<body link="#0563C1" vlink="#954F72">

<table border=0 cellpadding=0 cellspacing=0 width=192 style='border-collapse:
 collapse;width:144pt'>
<!--StartFragment-->
 <col width=64 span=3 style='width:48pt'>
${rows}
<!--EndFragment-->
</table>

</body>

</html>`.replaceAll('\n', '\r\n')

const SHEET_TEXT = 'Port\tCargo\t\r\n\tIn\tOut\r\n"North\nquay"\t1,200.50 \t(30.00)\r\nR&D dock\t\t7.25 \r\n'
export const SHEET_GRID = 'Port|Cargo|<\n^|In|Out\n----\nNorth\\nquay|1,200.50|(30.00)\nR&D dock||7.25'

export const EXCEL_CLIPBOARD = {
  'text/plain': SHEET_TEXT,
  'text/html': wrapExcelRows(` <tr height=20 style='height:15.0pt'>
  <td rowspan=2 height=40 class=xl65 width=64 style='height:30.0pt;width:48pt'>Port</td>
  <td colspan=2 class=xl65 width=128 style='width:96pt'>Cargo</td>
 </tr>
 <tr height=20 style='height:15.0pt'>
  <td height=20 class=xl65 style='height:15.0pt'>In</td>
  <td class=xl65>Out</td>
 </tr>
 <tr height=40 style='height:30.0pt'>
  <td height=40 class=xl67 width=64 style='height:30.0pt;width:48pt'>North<br>
    quay</td>
  <td class=xl66 align=right><span style='mso-spacerun:yes'>&nbsp;</span>1,200.50 </td>
  <td class=xl66 align=right>(30.00)</td>
 </tr>
 <tr height=20 style='height:15.0pt'>
  <td height=20 style='height:15.0pt'>R&amp;D
  dock</td>
  <td></td>
  <td class=xl66 align=right>7.25 </td>
 </tr>
 <![if supportMisalignedColumns]>
 <tr height=0 style='display:none'>
  <td width=64 style='width:48pt'></td>
 </tr>
 <![endif]>`),
}

export const EXCEL_CELL_CLIPBOARD = {
  'text/plain': '225\r\n',
  'text/html': wrapExcelRows(" <tr height=20><td height=20 align=right style='height:15.0pt'>225</td></tr>"),
}

const createSheetsCell = (html: string, style = '', attributes = '') =>
  `<td style="overflow:hidden;padding:2px 3px 2px 3px;vertical-align:bottom;${style}"${attributes}>${html}</td>`
const createSheetsHeader = (html: string, attributes = '') =>
  createSheetsCell(html, 'font-weight:bold;text-align:center;', attributes)
const createSheetsNumber = (text: string, value: number) =>
  createSheetsCell(text, 'text-align:right;', ` data-sheets-value="{&quot;1&quot;:3,&quot;3&quot;:${value}}"`)

export const GOOGLE_SHEETS_CLIPBOARD = {
  'text/plain': SHEET_TEXT.replaceAll('\r', '').trimEnd(),
  'text/html':
    '<meta charset="utf-8"><google-sheets-html-origin><style type="text/css"><!--td {border: 1px solid #cccccc;}br {mso-data-placement:same-cell;}--></style>' +
    '<table xmlns="http://www.w3.org/1999/xhtml" cellspacing="0" cellpadding="0" dir="ltr" border="1" style="table-layout:fixed;font-size:10pt;font-family:Arial;width:0px;border-collapse:collapse;border:none" data-sheets-root="1" data-sheets-baot="1">' +
    `<colgroup>${'<col width="100"/>'.repeat(3)}</colgroup><tbody>${[
      createSheetsHeader('<span><div style="max-height:42px">Port</div></span>', ' rowspan="2" colspan="1"') +
        createSheetsHeader('Cargo', ' rowspan="1" colspan="2"'),
      createSheetsHeader('In') + createSheetsHeader('Out'),
      createSheetsCell('North<br/>quay') +
        createSheetsNumber('1,200.50', 1200.5) +
        createSheetsNumber('(30.00)', -30),
      createSheetsCell('R&amp;D dock') + createSheetsCell('') + createSheetsNumber('7.25', 7.25),
    ]
      .map((cells) => `<tr style="height:21px;">${cells}</tr>`)
      .join('')}</tbody></table>`,
}
