import { expect, test } from 'vitest'
import { compress } from '../../src/index'
import { buildTableHtml } from '../support/build'

test.each([
  [
    'layered quantities',
    2,
    '<td rowspan=2>管材|<td colspan=2>20℃|<td colspan=2>60℃;0.4MPa|0.8MPa|0.4MPa|0.8MPa;铜管|1.2mm|1.6mm|1.4mm|2mm;钢管|2mm|2.5mm|2.2mm|3mm',
  ],
  ['quantities above another unit', 1, '温度|20℃|35℃|60℃;铜管|1.2mm|1.6mm|1.4mm;钢管|2mm|2.5mm|2.2mm'],
  ['ranges above numbers', 1, 'Age|15-24|25-34|35-64;Men|12|31|8;Women|14|29|7'],
  ['a scale', 1, 'Load|5|10|15;Oak|1.2|3.1|3.3;Ash|1.4|2.9|3.8'],
  ['a two-way table', 1, 'Span|2|5;10|7|3;20|9|4'],
  ['numbered steps', 1, '顺序|做法;阶段1|关闭进水阀;阶段2|排空储水罐;阶段3|更换滤芯'],
  ['names above identifiers', 1, 'Switch|Purport;--all|Everything;--dry-run|Nothing;--quiet|Less'],
  ['a name for keys', 1, 'Term|Gloss;Ebb|Low tide;Flow|High tide'],
  ['copied merged cells', 2, 'Site|Staff|Staff;Site|Lead|Deputy;Oslo|Ann|Bo;Rome|Cy|Di'],
  ['group names with gaps', 2, 'Site|Sales||Costs|;Name|Low|High|Min|Max;Oslo|1|2|3|4;Rome|5|6|7|8'],
  ['names of the label columns', 2, '||Low|High;Site|Unit||;Oslo|A|1|2;Rome|B|3|4'],
  [
    'titles, a unit and a period',
    7,
    '<td colspan=3>Analysis;||;<td colspan=3>By segment;Retail||;||;In millions||2023;|Sales|Profit;North|100|10;South|101|11',
  ],
  [
    'keys and values above the names',
    4,
    'Stock report||;Prepared by:|Ann|;||;Part|Count|Price;Bolt|3|0.4;Nut|5|0.2',
  ],
  ['a th title above td names', 2, '<th colspan=2>Stock;Part|Count;Bolt|3;Nut|5'],
  ['a th title above records', 1, '<th colspan=2>Stock;Bolt|3;Nut|5'],
  ['quantities with a unit per row', 0, 'Mass|5kg|6kg|9kg;Height|3m|4m|2m;Age|2|3|5'],
  ['keys and values', 0, 'Name|Ann;City|Oslo;Role|Chair;Team|Blue'],
])('counts the header rows of a table with %s', (_, expected, rows) => {
  expect(compress(buildTableHtml(...rows.split(';'))).headers).toHaveLength(expected)
})
