import katex from 'katex'
import { describe, expect, test } from 'vitest'
import { readCell } from './read-cell'

describe('KaTeX', () => {
  test.each([
    [String.raw`\frac{1}{4}`, '1/4'],
    [String.raw`1\frac{1}{2}`, '1 1/2'],
    [String.raw`\frac{a+1}{2b}`, '(a+1)/(2b)'],
    [String.raw`\frac{10^2}{\frac{1}{3}}`, '(10^{2})/(1/3)'],
    ['10^{-3}', '10^{−3}'],
    ['x_1', 'x_{1}'],
    ['x_i^2', 'x_{i}^2'],
    [String.raw`e^{\frac{1}{2}}`, 'e^{1/2}'],
    [String.raw`\sqrt{2}`, '√(2)'],
    [String.raw`2\sqrt[3]{x}`, '2x^{1/3}'],
    [String.raw`2\sqrt[3]{8}`, '2(8)^{1/3}'],
    [String.raw`\displaystyle\sum_{i=1}^n a`, '∑_{i=1}^{n} a'],
    [String.raw`\binom{5}{2}`, '(5; 2)'],
    [String.raw`\begin{pmatrix}1&2\\3&4\end{pmatrix}`, '(1, 2; 3, 4)'],
    [String.raw`a\neq b`, 'a ≠ b'],
    [String.raw`x\notin A`, 'x ∉ A'],
    [String.raw`\hat{x}^2\vec{v}\overline{y}`, 'x\u0302^{2}v\u20d7y\u0305'],
    [String.raw`\phantom{0}5\text{ kg m}`, '5 kg m'],
  ])('reads the HTML output of %s', (tex, expected) => {
    expect(readCell(katex.renderToString(tex, { output: 'html' }))).toBe(expected)
  })

  test('reads only the MathML if there is one, also where it is clipped', () => {
    const html = katex.renderToString('10^3')
    expect(readCell(`a ${html} b`)).toBe('a 10^3 b')
    expect(
      readCell(
        `a ${html.replace('class="katex-mathml"', 'style="position:absolute;clip:rect(1px,1px,1px,1px)"')} b`,
      ),
    ).toBe('a 10^3 b')
  })
})

describe('MathJax', () => {
  const script = '<script type="math/tex">x_i < 1</script>'
  const preview = '<span class="MathJax_Preview">[math]</span>'
  const mathml = '<math><msup><mi>x</mi><mn>2</mn></msup></math>'
  test.each([
    [`if ${script}.`, 'if $x_i < 1$.'],
    ['<script type="math/tex; mode=display">% <![CDATA[\na & b %]]></script>', '$a & b$'],
    [script + script, '$x_i < 1$$x_i < 1$'],
    [`if ${preview}${script}`, 'if $x_i < 1$'],
    [
      `<s>if ${preview}<span class="MathJax"><span>x<sup>2</sup></span></span>${script}</s>`,
      '~~if $x_i < 1$~~',
    ],
    [`if <span class="MathJax_CHTML"><span aria-hidden="true">x2</span>${mathml}</span>${script}`, 'if x^2'],
    [`${preview} or ${script}`, '[math] or $x_i < 1$'],
    ['a<script type="text/javascript">b</script>', 'a'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))
})
