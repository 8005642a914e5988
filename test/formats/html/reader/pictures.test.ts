import { describe, expect, test } from 'vitest'
import { findColorName } from '../../../../src/formats/html/reader/color-names'
import { buildTableHtml } from '../../../support/build'
import { readCell, readGridText } from './read-cell'

describe('an icon is its accessible name', () => {
  test.each([
    ['<svg role="img" aria-label="No"><path d="M3 3l10 10"/></svg>', 'No'],
    ['<svg aria-label="Yes"><title>check</title></svg>', 'Yes'],
    ['<svg><title>Yes</title></svg>', 'Yes'],
    ['<i class="fa fa-check" title="Included" aria-label="Yes"></i>', 'Yes'],
    ['<i aria-label="Yes">&#xf00c;</i>', 'Yes'],
    ['<img src="no.png" title="No">', 'No'],
    ['<img src="no.png" alt="No" title="Not included">', 'No'],
    ['<span role="img" aria-label="Yes">✅</span>', '✅'],
    ['<span class="yes" title="Yes"></span>', 'Yes'],
    ['<a href="/edit" title="Edit"><img src="pen.png"></a>', 'Edit'],
    ['<span aria-label="Yes"><svg aria-hidden="true"></svg></span>', 'Yes'],
    ['<i class="fa fa-check" aria-hidden="true" title="Yes"></i>', 'Yes'],
    ['<i class="fa fa-caret-down" title="Down"></i>5%', 'Down 5%'],
    ['<i class="fa fa-caret-down" aria-hidden="true" title="Down"></i>5%', '5%'],
    ['<a class="anchor" aria-label="Permalink"></a>Title<span class="meta" title="x=1"></span>', 'Title'],
    ['<abbr title="Not applicable">n/a</abbr>', 'n/a'],
    ['<a name="top" title="Top"></a>', '""'],
    ['<i style="visibility:hidden" title="Yes"></i><svg hidden aria-label="No"></svg>', '""'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))
})

describe('a picture without a name leaves a placeholder if it is alone in its cell', () => {
  test.each([
    ['<img src="images/hinge.png?v=2" width=40 height=20>', '[image: hinge]'],
    ['<img src="image001.png">', '[image]'],
    ['<p><img src="data:image/png;base64,AAAA/logo.x">&nbsp;</p>', '[image]'],
    ['<svg><path d="M0 0"/></svg>', '[image]'],
    ['<div style="width:40px;height:40px;background:url(a.png)"></div>', '[image]'],
    ['<i class="fa-solid fa-lg fa-xmark"></i>', '[xmark]'],
    ['<span class="glyphicon glyphicon-ok"></span>', '[ok]'],
    ['<img src="star.png"><img src="star.png">', '[image: star] [image: star]'],
    ['<img src="hinge.png">Hinge', 'Hinge'],
    ['<img src="hinge.png" alt="">', '""'],
    ['<img src="hinge.png" role="presentation">', '""'],
    ['<img src="/img/spacer.gif" width=20 height=20>', '""'],
    ['<img src="line.gif" width=600 height=1><img src="a.gif" style="width:1px">', '""'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))
})

describe('a cell whose only content is its color', () => {
  /** A field `@red` is an empty red cell, and `a@red` is a red cell with text. */
  const readRows = (...rows) =>
    readGridText(
      buildTableHtml(
        ...rows.map((row) => row.replace(/([^|]*)@([^|]+)/g, '<td style="background:$2">$1</td>')),
      ),
    )

  test.each([
    [
      'a risk matrix',
      ['<th>Risk|<th>Rare|<th>Often', 'Minor|@#2e2|@#fc0', 'Grave|@#fc0|@#e22'],
      'Risk|Rare|Often\n---\nMinor|[green]|[yellow]\nGrave|[yellow]|[red]',
    ],
    [
      'a schedule whose bars have the color of its header',
      [
        'Task@navy|Jan@navy|Feb@navy|Mar@navy',
        'Plan|@navy||',
        'Build|@navy|@navy|@navy',
        'Test||Beta@navy|@navy',
      ],
      'Task|Jan|Feb|Mar\n----\nPlan|[blue]\nBuild|[blue]|[blue]|[blue]\nTest||Beta|[blue]',
    ],
    [
      'shades of one color',
      ['<th>Site|<th>Load', 'a|@#cfc', 'b|@lime', 'c|@green', 'd|@red'],
      'Site|Load\n---\na|[very light green]\nb|[green]\nc|[dark green]\nd|[red]',
    ],
    [
      'a bgcolor attribute and a colored box',
      [
        '<th>Site|<th>State',
        'a|<td bgcolor=FF0000>',
        'b|<div style="width:12px;height:12px;background:green"></div>',
      ],
      'Site|State\n---\na|[red]\nb|[green]',
    ],
  ])('is named in %s', (_, rows, expected) => expect(readRows(...rows)).toBe(expected))

  test.each([
    ['a row stripe', ['a@#cef|@#cef|1@#cef', 'b||2'], 'a||1\nb||2'],
    ['a striped section label', ['a@#cef|@#cef|1@#cef', 'b@#cef|@#cef|'], 'a||1\nb'],
    ['a horizontal rule', ['a|1|2', '|@black|@black', 'b|3|4'], 'a|1|2\n|\nb|3|4'],
    ['a thin cell', ['a|<td bgcolor=red width=1>|1'], 'a||1'],
    ['a shaded column', ['a|1@#ff9|5', 'b|@#ff9|6', 'c|3@#ff9|7'], 'a|1|5\nb||6\nc|3|7'],
    ['white and transparent cells', ['a|@#fff|@transparent', 'b|@#f5f5f5|@rgba(255,0,0,0)'], 'a\nb'],
  ])('is empty in %s', (_, rows, expected) => {
    expect(readRows('<th>A|<th>B|<th>C', ...rows)).toBe(`A|B|C\n---\n${expected}`)
  })

  test('is empty in a vertical rule, a header and a colored row', () => {
    const html = `<table><thead><tr><td bgcolor=red><td bgcolor=black><td>B</thead>
      <tr><td>a<td bgcolor=black><td>1<tr bgcolor=blue><td>b<td bgcolor=black><td></table>`
    expect(readGridText(html)).toBe('||B\n----\na||1\nb')
  })

  test.each([
    ['orange', 'orange'],
    ['saddlebrown', 'brown'],
    ['#ff69b4', 'pink'],
    ['rgb(128 0 128)', 'purple'],
    ['hsl(180, 100%, 50%)', 'cyan'],
    ['hwb(240, 0%, 0%)', 'blue'],
    ['rgba(0, 0, 0, 0.5)', 'gray'],
    ['#111', 'black'],
    ['nonsense', undefined],
  ])('%s is named %s', (color, expected) => expect(findColorName(color)?.name).toBe(expected))
})
