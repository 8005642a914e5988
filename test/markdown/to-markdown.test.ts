import { describe, expect, it } from 'vitest'
import { expand, shrink } from '../../src/index'
import { toMarkdown } from '../../src/markdown/index'

const TABLE = '<table><tr><th>Item<th>2024<tr><td>Tablets<td>201</table>'
const BLOCK = '```tablefold\nItem|2024\n---\nTablets|201\n```'

describe('toMarkdown on HTML', () => {
  it.each([
    [
      'headings and paragraphs',
      '<h1>A</h1><p>b\n  c<p>d<br>e<br><br>f<hr><h3>G</h3>',
      '# A\n\nb c\n\nd\ne\n\nf\n\n---\n\n### G',
    ],
    ['an ARIA heading', '<div role=heading aria-level=3>A</div>', '### A'],
    ['an unclosed heading', '<h2>A<p>b<p>c', '## A\n\nb\n\nc'],
    ['nested lists', '<ul><li>a<ol><li>b<li>c</ol><li><p>d<p>e</ul>', '- a\n  1. b\n  2. c\n- d\n\n  e'],
    ['a list nested without an item', '<ul><li>a</li><ul><li>b</ul><li>c</ul>', '- a\n  - b\n- c'],
    ['list numbering', '<ol start=9><li>a<li value=20>b</ol><ol type=i><li>c</ol>', '9. a\n20. b\n\n- i. c'],
    ['a reversed list', '<ol reversed><li>a<li>b</ol>', '2. a\n1. b'],
    ['quotes', '<blockquote><p>a<blockquote>b</blockquote>c</blockquote>', '> a\n>\n> > b\n>\n> c'],
    ['a definition list', '<dl><dt>a<dd>b</dl><dl><dd>c</dl>', 'a\n\n: b\n\nc'],
    [
      'code with its language',
      '<pre><code class="language-js">if (a)\n  b(`*`)\n</code></pre>',
      '```js\nif (a)\n  b(`*`)\n```',
    ],
    [
      'a language on a wrapper',
      '<div class="highlight-python"><div><pre>\n  a<div>b</div></pre>',
      '```python\n  a\nb\n```',
    ],
    [
      'inline code',
      '<p>Use <code>a_*b*</code> or <kbd>`</kbd> in <code>URL</code>s',
      'Use `a_*b*` or `` ` `` in URLs',
    ],
    [
      'scripts',
      '<p>10<sup>6</sup> H<sub>2</sub>O x<sup>n</sup> 1<sup>st</sup> a<sup>[1]</sup>',
      '10^6 H_{2}O x^{n} 1st a[1]',
    ],
    ['struck text', '<p><s>$5</s> $4', '~~$5~~ $4'],
    ['alt text', '<p>a<img alt="A cat" src=c.png><img src=d.png><img alt="e.jpg">', 'a A cat'],
    [
      'the options of a select',
      '<p>Size <select><option>S<option selected>M</select>',
      'Size S / M (selected)',
    ],
    [
      'MathML with a TeX annotation',
      '<p><math><semantics><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></semantics></math>',
      'x^2',
    ],
    [
      'a TeX script',
      String.raw`<p><script type="math/tex">\{a\}_{i} \le b_{j}</script>`,
      String.raw`$\{a\} _ {i} \le b_{j}$`,
    ],
    ['a formula image', String.raw`<p><img alt="{\displaystyle a\\ \pi }">`, String.raw`$a\\ \pi$`],
    ['misnested tags', '<s><p>a</s> b<p><s>c<p>d</s> e', '~~a~~ b\n\n~~c~~\n\n~~d~~ e'],
    ['a data table', `<p>a${TABLE}b`, `a\n\n${BLOCK}\n\nb`],
    ['a table in a list', `<ul><li><ul><li>a${TABLE}b<li>c</ul></ul>`, `- - a\n\n${BLOCK}\n\nb\n\n- c`],
    ['text between rows', TABLE.replace('<tr>', 'a<tr>'), `a\n\n${BLOCK}`],
    [
      'a layout table',
      `<table role=presentation><tr><td><h1>A</h1>b<td>${TABLE}</table>`,
      `# A\n\nb\n\n${BLOCK}`,
    ],
    ['a bullet in a layout table', '<table><tr><td><p>•<td><p>a<p>b</table>', '• a\n\nb'],
    ['an empty document', '', ''],
  ])('converts %s', (_, html, expected) => {
    expect(toMarkdown(html)).toBe(expected)
  })

  it.each([
    [
      'the head and scripts',
      '<!doctype html><title>x</title><style>p{}</style><p>a<script>x</script><template>x</template>',
    ],
    ['hidden elements', '<p>a<p hidden>x<div style="display:none">x</div><p style="visibility:hidden">x'],
    ['text that a sheet hides', '<style>.b p{display:none}</style><p>a<div class=b><p>x</div>'],
    [
      'zero-size and displaced text',
      '<p>a<p style="font-size:0">x<p style="position:absolute;left:-9999px">x',
    ],
    ['a hidden table', `<p>a<div hidden>${TABLE}</div>`],
    ['a displaced table', `<p>a<div style="position:absolute;left:-9999px">${TABLE}</div>`],
    ['an XBRL header', '<div><ix:header>x</ix:header></div><p>a'],
  ])('omits %s', (_, html) => {
    expect(toMarkdown(html)).toBe('a')
  })

  it.each([
    '<div role=tabpanel hidden>a</div>',
    '<style>.tab-pane{display:none}</style><div class=tab-pane>a</div>',
    '<details><p>a</details>',
    '<div hidden=until-found>a</div>',
    '<html><body style="visibility:hidden"><p>a',
    '<style>body{display:none}</style><p>a',
    '<p style="opacity:0">a',
    '<body><noscript><p>a</noscript>',
  ])('reads %s', (html) => {
    expect(toMarkdown(html)).toBe('a')
  })

  it.each([
    [
      'snake_case, 2 * 3, a < b, R&amp;D, [1], C:\\dir, 40*',
      'snake_case, 2 * 3, a < b, R&D, [1], C:\\dir, 40*',
    ],
    ['*a* _b_ [c](d) &lt;e> &amp;amp;', '\\*a* \\_b_ [c]\\(d) \\<e> \\&amp;'],
    ['______', '\\______'],
    ['&lt; a', '\\< a'],
    ['# a<br>- b<br>1. c<br>2. d', '\\# a\n\\- b\n1\\. c\n2. d'],
    ['```tablefold<br>a<br>```', '\\`\\`\\`tablefold\na\n\\`\\`\\`'],
  ])('escapes only what Markdown would misread in %s', (text, expected) => {
    expect(toMarkdown(`<p>${text}`)).toBe(expected)
  })

  it('keeps code from becoming a block', () => {
    expect(toMarkdown('<pre class="language-tablefold">a|b</pre>')).toBe('```\na|b\n```')
    expect(toMarkdown(`<pre>${BLOCK}</pre>`)).toBe(`\`\`\`\`\n${BLOCK}\n\`\`\`\``)
  })

  it('keeps links, emphasis and images on request', () => {
    const html =
      '<p>a <b>b</b> <i>c</i> <a href="/d e">d</a> <a href="javascript:x">e</a> ' +
      '<a href=/f><img alt=f src=f.png></a> <img alt=g src="data:image/png;base64,AAAA"> <img src=h.gif width=1>'
    expect(toMarkdown(html)).toBe('a b c d e f g')
    expect(toMarkdown(html, { links: true, emphasis: true, images: true })).toBe(
      'a **b** *c* [d](/d%20e) e [![f](f.png)](/f) g',
    )
  })

  it('applies an external sheet', () => {
    expect(toMarkdown('<p>a<p class=b>x', { css: '.b{display:none}' })).toBe('a')
  })

  it('writes blocks that expand restores', () => {
    expect(expand(toMarkdown(`<h1>A</h1>${TABLE}`))).toBe(`# A\n\n${expand(BLOCK)}`)
  })

  it('keeps the blocks of a shrunk document', () => {
    expect(toMarkdown(shrink(`<p>a</p>${TABLE}`))).toBe(`a\n\n${BLOCK}`)
  })

  it('writes a pipe table in the format markdown', () => {
    expect(toMarkdown(TABLE, { format: 'markdown' })).toBe(
      '| Item | 2024 |\n| --- | --- |\n| Tablets | 201 |',
    )
  })

  it('reads elements at any depth', () => {
    expect(toMarkdown(`${'<div><font>'.repeat(5000)}a`)).toBe('a')
  })

  it('rejects invalid arguments', () => {
    expect(() => toMarkdown(1 as never)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
    expect(() => toMarkdown('', { image: true } as never)).toThrow(
      expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
    )
    expect(() => toMarkdown('ab', { limits: { inputLength: 1 } })).toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    )
  })
})

describe('toMarkdown on Markdown', () => {
  it.each([
    '# A\n\n*b* [c](d)  \n<kbd>e</kbd>\n\n',
    '<div align="center"><p>a</p></div>\n\n## B\n\n',
    'a\n\nb\n\n',
    '```html\n<div><p>a</p>\n```\n\n',
  ])('keeps the prose %j', (prose) => {
    expect(toMarkdown(`${prose}${TABLE}\n`)).toBe(`${prose}${BLOCK}\n`)
  })

  it('keeps paragraphs after a leading table', () => {
    expect(toMarkdown(`${TABLE}\n\n**a**\n\nb`)).toBe(`${BLOCK}\n\n**a**\n\nb`)
  })

  it('replaces embedded images outside code with their alt text', () => {
    const image = '![a](data:image/png;base64,AAAA)'
    expect(toMarkdown(`# A\n\n${image}\n\n    ${image}`)).toBe(`# A\n\na\n\n    ${image}`)
  })

  it.each([
    ['a <b>b</b>', 'a b'],
    ['<div>a\n- b</div>', 'a - b'],
    ['<p>a</p><pre>\n# b\n</pre>', 'a\n\n```\n# b\n```'],
  ])('does not take the fragment %j for Markdown', (html, expected) => {
    expect(toMarkdown(html)).toBe(expected)
  })
})
