import { describe, expect, test } from 'vitest'
import { cellText, compress, compressAll, stringify } from '../../../src/index'
import { buildTableHtml, matchError } from '../../support/build'
import { compareParsers } from '../../support/compare-parsers'

function toGridText(markup, options) {
  compareParsers(markup)
  return stringify(compress(markup, { headerRows: 0, ...options }))
}

describe('cell content', () => {
  test.each([
    [' a \n\t b&nbsp;&nbsp;c\u3000d ', 'a b c d'],
    ['&amp &lt;b &#x4e2d; &notit; &#0;', '& <b 中 ¬it; \ufffd'],
    ['<br>a<br> <br>b<br>', 'a\\n\\nb'],
    ['<p>a<p>&nbsp;<p>b<br></p><div>c</div>', 'a\\nb\\nc'],
    ['a<span style="display:block">b</span><div style="display:inline">c</div>d', 'a\\nb\\ncd'],
    ['<div style="display:flex"><div>12</div><span>5</span></div>', '12 5'],
    ['<div style="display:flex;flex-direction:column"><i>12</i><i>5</i></div>', '12\\n5'],
    ['<span style="white-space:pre-wrap">a  b\r\nc</span>', 'a b\\nc'],
    ['a<pre>\r\nb  c\r\nd</pre>', 'a\\nb  c\\nd'],
    ['<ul><li>a<li>b</ul>', 'a\\nb'],
    [
      '<ol start=3><li><p>a<li value=9>b<ol type=i><li>c<li></ol><li>d</ol>',
      '3. a\\n9. b\\n  i. c\\n  ii.\\n10. d',
    ],
    ['<ol reversed type=A><li>a<li>b</ol>', 'B. a\\nA. b'],
    [
      '<ol style="list-style:none"><li>a</ol><ol style="list-style-type:cjk-ideographic"><li value=21>b</ol>',
      'a\\n二十一、 b',
    ],
    [`<ol><li style="list-style-type: 'IV. '">a<li style="list-style-type: '•'">b</ol>`, 'IV. a\\nb'],
    ['58<span style="position:relative;top:-3pt">1</span>', '58^1'],
    ['58<span style="position:relative;top:.5pt">1</span><span style="top:-9px">2</span>', '5812'],
    ['a<font style="VERTICAL-ALIGN: sub">1</font><sup style="vertical-align:super">b </sup>c', 'a_{1}^{b} c'],
    ['<s>a</s><del>b</del> <s style="text-decoration:none">c</s>', '~~ab~~ c'],
    [
      '<span hidden>0</span>a<i style="DISPLAY : none !important;display:inline">1</i><!-- 2 --><style>3</style>',
      'a',
    ],
    ['<span style="font-family:\'x;display:none\'">a</span><b style="/* old */ display:none">b</b>', 'a'],
    ['<span style="visibility:hidden">a<b style="visibility:visible">b</b></span>', 'b'],
    ['<script><!--<script></script></td>--></script>a', 'a'],
    ['<details><summary>a</summary>b</details><dialog>c</dialog><template>d</template>', 'a\\nb'],
    ['1<img alt="2" src=x><img alt=""><svg><title>3</title><path/></svg>', '1 2 3'],
    [
      '<input type=checkbox checked><input type=radio><input value=5><input type=hidden value=6>',
      '[x] ( ) 5',
    ],
    ['<input type=password value=abc>', '•••'],
    [
      '<select><option disabled>a<option>b</select><select multiple><option selected>c<option selected label=d>e</select>',
      'b c, d',
    ],
    ['<textarea>a <b>\nc</textarea>', 'a \\<b>\\nc'],
    [
      '<math><msup><mn>10</mn> <mn>3</mn></msup><annotation>10^3</annotation></math><span aria-hidden=true>103</span>',
      '10^3',
    ],
    [
      '<math><mn>1</mn><mfrac><mn>1</mn><mrow><mi>x</mi><mo>+</mo><msqrt><mn>2</mn></msqrt></mrow></mfrac></math>',
      '1 1/(x+√(2))',
    ],
    ['<span style="display:none"><math><mi>x</mi></math></span><img aria-hidden=true alt=x>', 'x'],
    ['<alternatives><inline-graphic/><mml:math><mml:mi>x</mml:mi></mml:math></alternatives>', 'x'],
    ['<alternatives><mml:math><mml:mi>x</mml:mi></mml:math><tex-math>$x$</tex-math></alternatives>', 'x'],
    ['<bold>a<break/>b</bold><list list-type="order"><list-item><p>c</p></list-item></list>', 'a\\nb\\n1. c'],
    ['<s>a<p>b</s>c</p>', '~~a\\nb~~c'],
    ['<p><s>a</p><p>b', '~~a\\nb~~'],
  ])('%s', (content, expected) => {
    expect(toGridText(`<table><tr><td>${content}</td></tr></table>`)).toBe(expected)
  })

  test('keeps links and emphasis only with their options, and never a javascript: URL', () => {
    const markup = buildTableHtml(
      '<b style="font-weight:normal"><i>a</i></b> <a href=" /x&amp;y">b</a> <a href="java\nscript:x">c</a>',
    )
    expect(toGridText(markup)).toBe('a b c')
    expect(toGridText(markup, { links: true, emphasis: true })).toBe('<i>a</i> [b](/x&y) c')
  })

  test('cellText writes only the marks that change the meaning of the text', () => {
    const cells = compress(
      buildTableHtml('10<sup>3</sup>|km<sup>2</sup>|1<sup>st</sup>|<sup>1</sup>47|<s>64</s> 49'),
    ).body[0]
    expect(cells.map(cellText)).toEqual(['10^{3}', 'km2', '1st', '^{1}47', '~~64~~ 49'])
  })
})

describe('spans and row groups', () => {
  test.each([
    ['<td rowspan=" 2 rows">a<td colspan=2px>b<tr><td>c<td>d', 'a|b|<\n^|c|d'],
    ['<td colspan=0>a<td colspan=-2>b<td rowspan=x>c<tr><td>d<td>e<td>f', 'a|b|c\nd|e|f'],
    ['<td colspan=99999>a', 'a|<*999'],
    ['<tbody><td rowspan=0>a<td>b<tr><td>c<tbody><td>d<td>e', 'a|b\n^|c\nd|e'],
    ['<thead><td rowspan=2>a<td>b<tbody><td>c<td>d', 'a|b\nc|d'],
    ['<tfoot><td>d<tfoot><td>c<thead><td>a<tbody><td>b', 'a\nc\nb\n===\nd'],
    ['<td hidden>x<td>a<td style="visibility:hidden">y</td><td>b', 'a||b'],
    ['<td rowspan=2>a<td>b<tr style="display:none"><td>x<tr><td>c', 'a|b\n^|c'],
    ['<tr style="text-decoration:line-through"><td>a</td><td>b</td>', '~~a~~|~~b~~'],
    ['<td>a</td></tfoot><td>b</td>', 'a|b'],
    ['<form><tr><td>a</td>stray<td>b</td></tr></form>', 'a|b'],
    ['<caption>a</caption><td>c<caption>b</caption>', 'Caption: a\\nb\nc'],
  ])('%s', (tableContent, expected) => {
    expect(toGridText(`<table>${tableContent}</table>`)).toBe(expected)
  })
})

describe('parser selection', () => {
  test.each([
    ['<tr><font> </font><td>a</td><font></font><td>b</td></tr><FONT size=2>\n</font>', 'a|b', 'fast'],
    ['<colgroup><font> </font><col></colgroup><td>a', 'a', 'fast'],
    ['<tr><font>x</font><td>a', 'a', 'fallback'],
    ['<td>a<table><font> </font><td>b</table>', 'a[table 1]\n[table 1]:\nb', 'fallback'],
    ['<TD>a</TD><th>b</td>c<td>d e<td>f</tD>', 'a|!bc|d e|f', 'fast'],
    ['<td>a\0b</td>', 'ab', 'fallback'],
    ['<td><img alt="a\0b"><x\0 hidden>c</x\0>d</td>', 'a\ufffdb d', 'fast'],
    [
      '<td id=a colspan=2>a<td id=a colspan=3>b<td id=a colspan=2>c<td id=a colspan=22>d',
      'a|<|b|<|<|c|<|d|<*21',
      'fast',
    ],
    ['<td title="a>b" hidden>x<td title="a>b">y<td title="a>b" hidden>z', 'y', 'fast'],
    ['<td class="a" data-colspan="2">a<td class="a" COLSPAN="2">b', 'a|b|<', 'fast'],
  ])('%j', (tableContent, expected, parser) => {
    const markup = `<table>${tableContent}</table>`
    expect(toGridText(markup)).toBe(expected)
    expect(compareParsers(markup)[parser]).toBe(1)
  })
})

describe('indentation', () => {
  test.each([
    [['a|1', '&nbsp;&nbsp;b|2', '\u3000\u3000c|3'], 'a|1\n  b|2\n    c|3'],
    [['a|1', '&nbsp;b|2', '&nbsp; c|3'], 'a|1\nb|2\n  c|3'],
    [
      [
        'a|1',
        '<p style="margin:0 0 0 2em;text-indent:-1em">b|2',
        '<p style="margin-left:1em;text-indent:-1em">c|3',
      ],
      'a|1\n  b|2\nc|3',
    ],
    [['<th>h|<th>i', '<td style="padding:9px">a|1', '<td style="padding:9px">b|2'], '!h|!i\na|1\nb|2'],
    [['a|1', '<td style="padding-left:5%">b|2', '<td style="padding-left:5#">c|3'], 'a|1\n  b|2\nc|3'],
    [['a|1', 'b|&nbsp;&nbsp;&nbsp;2', '<td align=center style="padding-left:3em">c|3'], 'a|1\nb|2\nc|3'],
    [['a|1', '&nbsp;</div>\nb|2', '<i>&nbsp;</i> <i> </i>c|3'], 'a|1\n  b|2\n  c|3'],
    [['a|1', '<img src=flag>&nbsp;&nbsp;b|2'], 'a|1\nb|2'],
  ])('%j', (rows, expected) => {
    expect(toGridText(buildTableHtml(...rows))).toBe(expected)
  })
})

describe('table discovery', () => {
  const tableHtml = buildTableHtml('x')
  test('returns top-level tables, including hidden ones, outside comments, raw text and templates', () => {
    const page = `<!--${tableHtml}--><script>"${tableHtml}"</script><textarea>${tableHtml}</textarea><template>${tableHtml}</template>
      <p title="${tableHtml}" class="a">a < b</p><div hidden><TABLE hidden><td>a${buildTableHtml('inner')}</TABLE></div><table><td>b`
    expect(compressAll(page).map((table) => cellText(table.body[0][0]))).toEqual(['a\ninner', 'b'])
  })

  test('compress throws unless the input has exactly one table', () => {
    expect(() => compress('<p>none</p>')).toThrow(matchError('NO_TABLE', /no <table>/))
    expect(() => compress(tableHtml + tableHtml)).toThrow(
      matchError('SEVERAL_TABLES', /2 tables.*compressAll/),
    )
  })
})
