import { expect, test } from 'vitest'
import { findSectionRows } from '../../src/analysis/sections'
import { parseTableText } from '../../src/formats/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

/** Each row is annotated with its expected labels: `Cash|1|2 @ Assets/Current:`. */
const cases = {
  'indentation ends a section': `
Operating expenses:||
  Research|5|6 @ Operating expenses:
  Sales|7|8 @ Operating expenses:
Net income|9|10`,
  'sections nest': `
Assets||
  Current:|| @ Assets
    Cash|1|2 @ Assets/Current:
  Goodwill|3|4 @ Assets
Equity|5|6`,
  'a spanning heading applies until the next one': `
North|<|<
Oslo|1|2 @ North
South|<|<
Rome|3|4 @ South`,
  'a total ends a section that is not indented': `
Operating expenses:||
Research|5|6 @ Operating expenses:
Total expenses|5|6 @ Operating expenses:
Net income|9|10`,
  'a more indented total is not a child of the row above, and ends the section': `
Cost of sales:||
  Products|1|2 @ Cost of sales:
  Services|3|4 @ Cost of sales:
    Total|4|6 @ Cost of sales:
      Gross margin|7|8`,
  'a total in the first row of a section does not end it': `
Sex||
  Total|3|3 @ Sex
  Women|2|1 @ Sex`,
  'an outer heading applies across its subheadings until its total': `
ASSETS:||
Current:|| @ ASSETS:
  Cash|1|2 @ ASSETS:/Current:
Total current|1|2 @ ASSETS:
Fixed:|| @ ASSETS:
  Land|3|4 @ ASSETS:/Fixed:
Total assets|4|6 @ ASSETS:
Debt|5|6`,
  'a unit that spans the value columns applies until the next unit': `
|Percent|<
Sex|| @ Percent
  Women|51|50 @ Percent/Sex
|Number|<
Everyone|90|95 @ Number`,
  'a row with values labels its indented child rows': `
Canada|10|11
  Ontario|4|5 @ Canada
Mexico|20|21`,
  'leading empty cells count as indentation': `
Fruit||
|Apples|1 @ Fruit
|Pears|2 @ Fruit
Bread||3`,
  'a header inside the body replaces the open sections': `
North|<|<
Oslo|1|2 @ North
!Port|!Ships|!Tons
Bergen|3|4 @ Port`,
  'a rank or a date is not the parent of a row that leaves it blank': `
1|Ann|9
|Bo|9
3 May 2001|Cy|7
|Di|6`,
  'the footer is in no section': `
North|<|<
Oslo|1|2 @ North
===
All|1|2`,
  'a missing value does not make a row a heading': `
Name:|
Age:|41
Phone|
City|Oslo`,
  'a long note is not a heading': `
${'Figures are rounded. '.repeat(12).trim()}|<|<
Oslo|1|2`,
}

test.each(Object.entries(cases))('%s', (_, annotatedText) => {
  const lines = annotatedText
    .slice(1)
    .split('\n')
    .map((line) => line.split(' @ '))
  const grid = parseTableText(lines.map(([row]) => row).join('\n'), DEFAULT_LIMITS)
  const getRowLabel = (y) => grid.rows[y].find((cell) => cell.value !== '').value
  const actual = findSectionRows(grid).map((rows) => rows.map(getRowLabel).join('/'))
  expect(actual).toEqual(lines.filter(([row]) => row !== '===').map(([, labels = '']) => labels))
})
