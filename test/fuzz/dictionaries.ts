// The fuzzer mutates random bytes, so each byte above 127 decodes to a whole syntax token from a dictionary.

const splitTokens = (text) => text.split('·')

export const HTML_TOKENS = splitTokens(
  '<table>·</table>·<tr>·</tr>·<td>·</td>·<th>·</th>·<td ·<thead>·</thead>·<tbody>·</tbody>·<tfoot>·<caption>·</caption>·' +
    '<colgroup>·</colgroup>·<col>·<p>·</p>·<div>·</div>·<ul>·</ul>·<ol>·</ol>·<li>·</li>·<dd>·<dt>·<h1>·</h2>·<pre>·</pre>·<br>·</br>·<hr>·' +
    '<b>·</b>·<i>·</i>·<a href=x>·</a>·<sup>·</sup>·<s>·</s>·<span ·<span>·</span>·<font>·</font>·<nobr>·<img alt=·<input ·<q>·</q>·' +
    '<script>·</script>·<style>·</style>·<!--·-->·<svg>·</svg>·<math>·</math>·<mi>·</mi>·<mfrac>·<msup>·<path/>·<title>·<select>·<option>·' +
    '<alternatives>·<break/>·<dialog open>·<address>·<legend>· colspan=2· rowspan=2· rowspan=0· hidden· aria-hidden· style="·display:none;·' +
    'padding-left:9pt;·white-space:pre;·vertical-align:super;·visibility:hidden;·">·>·&nbsp;·&amp·&#10;·&#13;·\r\n·\n· ·$·%·12·(3·)·表·' +
    '\0·<font> </font>·<TD>·</TD>·<td>a</td>· class="a"· id=a',
)
export const GRID_TOKENS = splitTokens(
  '|·|·|·\n·\n·\n·<·^·|<·|^·~·*3·\n---\n·\n--- td th1\n·\n===\n·Caption: ·  ·!·{td}·{2x2}·{1x3}·^{·_{·}·~~·<b>·</b>·<i>·</i>·' +
    '[·](·)·javascript:·\\·\\n·\\u0020·""·[table 1]·\n[table 1]:\n·[table 2]·\n[table 2]:\n·```\n·\n```·<script>·\r\n·$·%·12·表',
)
export const JSON_TOKENS = splitTokens(
  '"a"·"a",·"",·1.50,·null,·[·]·],[·{·}·},·,·{"value":"x",·{"v":[·]},·"rowspan":2·"c":3·"tag":"th"·"indent":2·{"sup":·{"del":·{"b":·' +
    '{"a":"x","href":"·javascript:·"}·{"table":{"body":[[·]]}}·]],"headers":[[·]],"footer":[[·"<script>",·" \\n",·"__proto__":',
)
export const MARKDOWN_TOKENS = splitTokens(
  '\n·\n\n·\n# ·\n> ·\n- ·\n  ·`·``·\n```\n·\n~~~\n·\n```tablefold\n·<pre><code class="language-tablefold">·</code></pre>·' +
    '<table><td>a</table>·<table><tr><th>a<th>b<tr><td colspan=2>`c`</table>·<table>·<td>·</table>·<div>·</div>·<!--·-->·<script>·</script>·|·\\·a|b\n---\nc|<·\r\n·\r·<table·<pre·\u00a0',
)

export const CSS_TOKENS = splitTokens(
  'td·tr·table·span·li·*·.a·.b·#c·[x]·[x="y" i]·[class~=a]· · > · + · ~ ·,·:not(·:is(·:where(·:has(·)·:first-child·:last-child·:empty·' +
    ':nth-child(2n+1)·:nth-last-of-type(·:hover·:checked·::before·:root·&·{·}·;·{display:none}·{font-weight:bold}·{vertical-align:super}·' +
    'display:·none·block·inline·visibility:hidden·white-space:pre·text-decoration:line-through·padding-left:·2em·-9999px·0·font:·' +
    'font-size:·font-family:Wingdings·position:absolute·left:·clip:rect(·background:·#f00·rgb(·text-transform:uppercase·list-style:none·' +
    '!important·inherit·var(--a)·calc(·url(·@media ·screen·print·(max-width:600px)· and ·@supports ·@layer ·@import ·/*·*/·"·\\·\\31 ·\n',
)
export const PROSE_TOKENS = splitTokens(
  '<h1>·</h1>·<h3>·</h3>·<p>·</p>·<div>·</div>·<ul>·</ul>·<ol start=3>·</ol>·<li>·</li>·<dl>·<dt>·<dd>·<blockquote>·</blockquote>·' +
    '<pre>·</pre>·<code>·</code>·<b>·</b>·<i>·</i>·<s>·<sup>·</sup>·<a href="x y">·</a>·<img src=a alt=b>·<br>·<hr>·<details>·<summary>·' +
    '<p style="font-weight:bold;font-size:20px">·<div style="page-break-after:always">·<span hidden>·</span>·<math><mi>·</math>·<svg>·' +
    '<script>·</script>·<style>p{display:none}</style>·<!--·-->·<template>·<select>·<textarea>·<table role=presentation><td>·<td>·<tr>·' +
    '</table>·<table><tr><th>Metal<th>Tons<tr><td>Tin (1)<td>4<tr><td>Zinc<td>5</table>·<div role=table>·<div role=row>·<div role=cell>·' +
    '(1) A note.·(in millions)·(continued)·The table shows:·One two three. ·表格。·😀·# ·- ·1. ·> ·```·`·*·_·|·---·&lt;·&amp;·&nbsp;·\\·\n·\n\n· ',
)
export const INLINE_MARKDOWN_TOKENS = splitTokens(
  '|·|· | ·\\|·\n·\n|·|\n·\n\n·\n|-|-|\n·:-:·\n> ·\n- ·\n1. ·\n    ·\n# ·\n```\n·`·``·*·**·_·__·~~·[·]·](·)·![·[a](b "c")·[a]·\n\n[a]: b\n·' +
    '<http://a.b>·<br>·<b>·</b>·<sup>·<·>·$·$$·\\·&amp;·&#10;·<!--·-->·<td>·</td>·<tr>·<table>·</table>· rowSpan={2}·\t·\r\n·word·12·表',
)
export const CSV_TOKENS = splitTokens(
  ',·,·;·\t·|·\n·\n·\r\n·\r·\n\n·"·""·","· "·sep=;\n·\ufeff·=1+1·-·@·Name·Total·12·1,5·1.250·2031-03-01·$·%·<b>·^·<·\\·```\n·表·\0',
)
export const EDIT_VALUE_TOKENS = splitTokens(
  'a·word· ·  ·\n·12·(3)·$·%·<b>·</td>·<!--·&amp;·|·\\·`·*·_·~~·^{·}·[·](1)·](javascript:a)·- ·1. ·# ·"·\u00a0·表·😀',
)
export const DATA_TOKENS = splitTokens(
  '|·|·|·\n·\n·\n·^·<·\n---\n·Total·Average·East·West·Name|Value·1·2·3·0·-·,·.·1,200·1.250·2.500,50·(3)·$·€·%·1e308· kg·million·万·三·' +
    '2031-03-01·01/02/2031·March 2031·Q1·N/A·—·^{1}·__proto__',
)

export const decodeBytes = (bytes, tokens) =>
  Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : tokens[byte % tokens.length])).join(
    '',
  )
