import { expect, test } from 'vitest'
import { shrink } from '../../../src/index'

test.each([
  ['600*400*300', '600*400*300'],
  ['L*W*H', 'L*W*H'],
  ['10mm*20mm*5mm', '10mm*20mm*5mm'],
  ['长*宽*高', '长*宽*高'],
  ['*F*1 of *all*', 'F1 of all'],
])('the pipe cell %s reads %s', (cell, expected) => {
  expect(shrink(`|a|b|\n|-|-|\n|x|${cell}|`)).toBe(`\`\`\`tablefold\na|b\n---\nx|${expected}\n\`\`\``)
})

test('equals signs below a link definition are text', () => {
  const document = '# T\n\n<table><tr><th>a<th>b<tr><td>x<td>\n\n[id]: /url\n===\n[id]\n\n</table>'
  expect(shrink(document)).toBe('# T\n\n```tablefold\na|b\n---\nx|=== id\n```')
})
