// Synthetic tables for the edge cases that are rare in the corpus.

const wrapRows = (html: string): string => `<table>${html}</table>`
const wrapCell = (html: string): string => wrapRows(`<tr><td>${html}</td><td>next</td></tr>`)

export const EDGE_CASES: Record<string, string> = {
  'a hidden cell': wrapRows(
    '<tr><td>a<td hidden>b<td>c<tr><td>d<td style="display:none" rowspan=2>e<td>f<tr><td>g<td>h',
  ),
  'a hidden row under a rowspan': wrapRows('<tr><td rowspan=2>a<td>b<tr hidden><td>c<tr><td>d<tr><td>e<td>f'),
  'a hidden row that starts a rowspan': wrapRows(
    '<tr style="display:none"><td rowspan=3>a<tr><td>b<tr><td>c',
  ),
  'a hidden row group': wrapRows('<tbody hidden><tr><td>a<tbody><tr><td>b'),
  'a hidden thead before another': wrapRows('<thead hidden><tr><th>a<tbody><tr><td>b<thead><tr><th>c'),
  'a hidden tfoot before another': wrapRows('<tfoot hidden><tr><td>a<tfoot><tr><td>b<tbody><tr><td>c'),
  'a hidden caption': wrapRows('<caption hidden>a</caption><tr><td>b'),
  'a hidden top-level table': '<div hidden><table style="display:none"><tr><td>a<td hidden>b</table></div>',
  'a hidden nested table': wrapCell('a<table hidden><tr><td>b</table>c'),
  'an invisible nested table': wrapCell('a<table style="visibility:hidden"><tr><td>b</table>c'),
  'an invisible row and cell': wrapRows(
    '<tr style="visibility:hidden"><td>a<td style="visibility:visible">b<tr><td style="visibility:hidden">c<td>d',
  ),
  'invisible padding digits': wrapCell(
    '<span style="visibility:hidden">00</span>7<span style="visibility:hidden">.0</span>',
  ),
  'hidden overridden by display': wrapCell('<span hidden style="display:inline">a</span>b'),
  'a later and an important display': wrapCell(
    '<b style="display:none;display:inline">a</b><b style="display:none!important;display:inline">b</b>',
  ),
  'display inside a string': wrapCell(
    '<b style="font-family:\'a;display:none\'">a</b><b style="/*display:none*/">b</b>',
  ),
  'several thead': wrapRows('<tbody><tr><td>a<thead><tr><th>b<thead><tr><th>c<tbody><tr><td>d'),
  'several tfoot': wrapRows('<tfoot><tr><td>a<tfoot><tr><td>b<tbody><tr><td>c'),
  'an empty thead before another': wrapRows('<thead></thead><tbody><tr><td>a<thead><tr><th>b'),
  'only a tfoot': wrapRows('<tfoot><tr><th>a<th>b<tr><td>1<td>2'),
  'only a thead': wrapRows('<thead><tr><td rowspan=3>a<td>b<tr><td>c'),
  'several captions': wrapRows('<caption>a</caption><tr><td>b</tr><caption>c<sup>1</sup></caption>'),
  'a table in a caption': wrapRows('<caption>a<table><tr><td>b</table>c</caption><tr><td>d'),
  'no rows': wrapRows('<caption>a</caption>'),
  'rows with no cells': wrapRows('<tr></tr><tr><td rowspan=3>a<td>b<tr></tr><tr></tr><tr></tr>'),
  'ragged rows': wrapRows('<tr><td>a<td>b<td rowspan=3>c<tr><td>d<tr><tr><td><td>'),
  'an overlap': wrapRows('<tr><td>a<td rowspan=3>b<td>c<tr><td colspan=3>d<td>e<tr><td>f<td>g'),
  'an overlap of two rowspans': wrapRows(
    '<tr><td>a<td rowspan=2>b<tr><td colspan=2 rowspan=3>c<tr><td>d<tr><td>e',
  ),
  'an overlap that ends first': wrapRows(
    '<tr><td>a<td rowspan=4>b<tr><td colspan=3 rowspan=2>c<tr><td>d<tr><td>e<td>f',
  ),
  'rowspan 0': wrapRows(
    '<thead><tr><th rowspan=0>a<th>b<tr><th>c<tbody><tr><td rowspan=0>d<tr><td>e<tbody><tr><td>f',
  ),
  'a rowspan out of the header': wrapRows('<tr><th rowspan=3>a<th>b<tr><td>1<tr><td>2'),
  'invalid span values': wrapRows(
    '<tr><td colspan=0>a<td colspan=-2>b<td colspan="+2">c<td colspan=" 2x">d<td colspan=2.9>e<td rowspan=-1>f<td rowspan="">g<tr><td>h',
  ),
  'spans above their maximum': wrapRows(
    '<tr><td colspan=1001>a<td rowspan=70000>b<tr><td colspan=99999999999>c',
  ),
  'a duplicate span attribute': wrapRows('<tr><td colspan=2 COLSPAN=3>a<td>b'),
  'col elements': wrapRows('<colgroup span=4><col span=2></colgroup><tr><td>a<td>b'),
  'text between cells': wrapRows('x<tr>y<td>a</td><b>z</b><td>b</td></tr>'),
  'a form around rows': wrapRows('<form><input type=hidden value=x><tr><td>a</tr></form><tr><td>b'),
  'misnested formatting': wrapCell('<s>a<p>b</s>c</p><sup>d<b>e</sup>f</b>'),
  'unmatched end tags': wrapCell('a</p>b</br>c</span>d</div>e'),
  'nested three deep': wrapCell(
    'a<table><tr><th>b<tr><td><table><tfoot><tr><td>c<br>d</table></table><table></table>e',
  ),
  'a strikethrough on a row with a nested table': wrapRows(
    '<tr style="text-decoration:line-through"><td>a<td>b<table><tr><td>c</table><tr><td>d',
  ),
  'a strikethrough that a descendant cannot reset': wrapCell(
    '<s>a<span style="text-decoration:none">b</span></s>',
  ),
  'a strikethrough reset on its own element': wrapCell(
    '<s style="text-decoration:none">a</s><del style="text-decoration:underline">b</del>',
  ),
  'nested superscripts and subscripts': wrapCell(
    '2<sup>2<sup>n</sup></sup> x<sub>i<sup>2</sup></sub> <s>1<sup>a b</sup></s>',
  ),
  'superscripts and subscripts by style': wrapCell(
    '1<span style="vertical-align:sub">a</span>2<span style="position:relative;bottom:.4em">b</span>3<span style="top:-4px">c</span>4<font style="vertical-align:4px">d</font>',
  ),
  'a superscript with a line break': wrapCell('a<sup>b<br>c</sup><sup> </sup>d'),
  'a cell aligned by vertical-align': wrapRows(
    '<tr><td style="vertical-align:super">a<td><div style="vertical-align:sub">b</div>',
  ),
  'leading and trailing line breaks': wrapCell('<br><br>a<br><br>'),
  'blank lines': wrapCell('a<br><br>b<br> <br><br>c'),
  'a break at the end of a block': wrapCell('<div>a<br></div><div>b</div>c<br><p>d</p>'),
  'a break after a block': wrapCell('<div>a</div><br>b'),
  'a blank paragraph': wrapCell('<p>a</p><p>&nbsp;</p><p>b</p><p><br></p><p>c</p><p></p><p>d</p>'),
  'a rule and headings': wrapCell('a<hr>b<h3>c</h3>d<blockquote>e</blockquote><dl><dt>f<dd>g</dl>'),
  'display by style': wrapCell(
    '<div style="display:inline">a</div>b<span style="display:block">c</span>d<div style="display:inline-block">e</div>f',
  ),
  'floats and flex items': wrapCell(
    '<span style="float:left">$</span>12<div style="display:flex"><div>1</div><div>2</div></div>',
  ),
  'a column of flex items': wrapCell(
    '<div style="display:flex;flex-direction:column"><span>1</span><span>2</span></div>',
  ),
  'ordered lists': wrapCell(
    '<ol start=9><li>a<li value=20>b<ol type=i><li>c<li>d<ul><li>e</ul></ol><li hidden>f<li><p>g</ol>',
  ),
  'a reversed list': wrapCell('<ol reversed><li>a<li>b<li>c</ol>'),
  'list styles': wrapCell(
    '<ol style="list-style:none"><li>a</ol><ul style="list-style-type:upper-alpha"><li>b<li>c</ul><ol type=A start=27><li>d</ol>',
  ),
  'list styles of other scripts': wrapCell(
    '<ol style="list-style-type:lower-greek"><li>a</ol><ol style="list-style-type:decimal-leading-zero"><li>b</ol>',
  ),
  'a list item that opens with an image': wrapCell('<ol><li><img alt=a>b</ol>'),
  'a blank line beside a nested table': wrapCell('a<br><br><table><tr><td>b</table>'),
  'list markers given as strings': wrapCell(
    `<ol><li style="list-style-type: '4. '">a</ol><ul><li style="list-style-type:'(B) '">b<li style="list-style-type:'- '">c</ul>`,
  ),
  'an empty list item': wrapCell('<ol><li>a<li></li><li>c</ol>'),
  'checkboxes and radio buttons': wrapCell(
    '<input type=checkbox checked>a<input type=CHECKBOX>b<input type=radio checked>c<input type=radio>',
  ),
  'input elements': wrapCell(
    '<input value="a  b"><input type=hidden value=x><input type=password value=abc><input type=submit value=Go><input placeholder=p>',
  ),
  selects: wrapCell(
    '<select><option disabled>a<option>b</select><select multiple><option selected>c<option>d<option selected>e</select><select><optgroup label=g><option>f<option selected>g</select>',
  ),
  'an option with a label': wrapCell('<select><option label=shown>unseen</select>'),
  'a text area': wrapCell('<textarea>\na &amp; <b>\nc</textarea>'),
  images: wrapCell(
    'a<img alt="b c">d<img alt="">e<img>f<img alt=g hidden><img alt=h style="visibility:hidden">',
  ),
  details: wrapCell('<details><summary>a</summary>b</details>c'),
  'non-rendered elements': wrapCell(
    'a<template>b</template><noscript>c</noscript><script>d</script><style>e{}</style><dialog>f</dialog><!--g--><datalist><option>h</datalist>i',
  ),
  quotes: wrapCell('<q>a</q>'),
  pre: wrapCell('a  b<pre>\n  c   d\n\n\te\n</pre>f'),
  'pre with marks': wrapCell('<pre>a  <s>b  c</s>\r\nd</pre>'),
  'white-space: pre-line': wrapCell('<span style="white-space:pre-line">a  b\n\n c</span>\nd'),
  'white-space: pre-wrap on a row': wrapRows(
    '<tr style="white-space:pre-wrap"><td>a  b\nc<td style="white-space:normal">d\ne',
  ),
  'white-space: nowrap in pre': wrapCell('<pre>a\n<span style="white-space:nowrap">b\nc</span></pre>'),
  'white-space around a nested table': wrapCell(
    '<div style="white-space:pre"><table><tr><td>a\nb</table></div>',
  ),
  'fixed and zero-width spaces': wrapCell(
    '&nbsp;a&nbsp;&nbsp;b&emsp;c&#x3000;d&#x200b;e&shy;f&#xfeff;g<wbr>h',
  ),
  'gaps between inline boxes': wrapCell(
    '<span style="display:inline-block;width:60px">12</span>34<span style="margin-left:1px">5</span><span style="padding-left:6px">6</span>',
  ),
  'off-screen text': wrapRows(
    '<tr><td><span style="position:absolute;left:-9999px">04</span><span style="font-size:0">9</span>120<td><span style="font-size:0">7</span>',
  ),
  'cells without text': wrapRows(
    '<tr><th>a<th>b<th>c<tr><td><svg aria-label="Yes"></svg><td><img src="hinge.png"><td bgcolor=red>',
  ),
  'a symbol font': wrapCell('50 <span style="font-family:Symbol">m</span>g'),
  'a line break between Chinese characters': wrapCell('中\n文'),
  'character references': wrapCell('&amp;lt; &notit; &#0; &#x80; &#xD800; &copy &#13; &lt;/td&gt;'),
  'text that resembles grid text syntax': wrapRows(
    '<tr><td>^<td>&lt;<td>---<td>~<tr><td>Caption: a<td>^{2}<td>~~b~~<td>[table 1]<tr><td>===<td>!c<td>\\n<td>&lt;*3',
  ),
  'right to left': '<table dir=rtl><tr><td>א<td colspan=2>ב<tr><td>1<td>2<td>3</table>',
  'text-transform': wrapCell('<span style="text-transform:uppercase">a</span>'),
  JATS: wrapCell(
    'a<break/>b<list><list-item><p>c</p></list-item><list-item><p>d</p></list-item></list><sc>e</sc>',
  ),
}
