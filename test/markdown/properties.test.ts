// markdown-it renders the output of generated documents whose text is full of Markdown syntax. The result must have
// the text and the elements of the source, and no others.

import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { parseFragment, type DefaultTreeAdapterTypes as Tree } from 'parse5'
import { describe, expect, it } from 'vitest'
import { expand, segments } from '../../src/index'
import { toMarkdown } from '../../src/markdown/index'

/** `elements` are the names of the elements that the rendered Markdown must have, apart from `p`, `ul` and `ol`. */
interface Fragment {
  html: string
  text: string
  elements: string[]
}

const PIECES = [
  ...String.raw`* ** _ __ ~ ~~ ~~~ \ \\ [ ] ( ) ]( ]: ! < > </ & &amp; &#35; # ## - --- + = === | |-| :-: 1. 2) . " a b1 é 中 😀`.split(
    ' ',
  ),
  ...[
    '`',
    '``',
    '```',
    '```tablefold',
    '<b>',
    '<table><tr><th>x<th>y<tr><td>1<td>2</table>',
    '<pre><code class="language-tablefold">a</code></pre>',
    '___',
    '<!--',
    '<a@b.c>',
    '<http://x>',
  ],
  ...[' ', ' ', ' ', '\u00a0', '\n'],
]
const ELEMENT_ALIASES: Record<string, string> = { strong: 'b', em: 'i', s: 'del' }

const escapeHtml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const removeWhitespace = (text: string) => text.replace(/\s/g, '')
const joinFragments = (fragments: Fragment[]): Fragment => ({
  html: fragments.map(({ html }) => html).join(''),
  text: fragments.map(({ text }) => text).join(''),
  elements: fragments.flatMap(({ elements }) => elements),
})
const wrapFragment = ({ html, text, elements }: Fragment, tags: string, ...added: string[]): Fragment => ({
  html: tags.replace('%', () => html),
  text,
  elements: [...added, ...elements],
})
const createSequence = (item: fc.Arbitrary<Fragment>) =>
  fc.array(item, { minLength: 1, maxLength: 4 }).map(joinFragments)

const textArbitrary = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '')
  .map((text): Fragment => ({ html: escapeHtml(text), text, elements: [] }))
const lineBreakArbitrary = fc.constant<Fragment>({ html: '<br>', text: '', elements: [] })
const linesArbitrary = fc
  .tuple(textArbitrary, createSequence(fc.oneof(textArbitrary, lineBreakArbitrary)))
  .map(joinFragments)

function createInlineArbitrary(names: string[]): fc.Arbitrary<Fragment> {
  const elements = names.map((name) =>
    (name === 'code' ? textArbitrary : createInlineArbitrary(names.filter((other) => other !== name))).map(
      (content) =>
        wrapFragment(content, `<${name}${name === 'a' ? ' href="/a b)(`<"' : ''}>%</${name}>`, name),
    ),
  )
  return createSequence(
    fc.oneof(
      { arbitrary: textArbitrary, weight: 1 + names.length },
      ...elements.map((arbitrary) => ({ arbitrary, weight: 1 })),
    ),
  )
}

const { block: blockArbitrary } = fc.letrec<{ block: Fragment }>((tie) => {
  const content = createSequence(tie('block'))
  const items = createSequence(content.map((item) => wrapFragment(item, '<li>%</li>', 'li')))
  return {
    block: fc.oneof(
      { maxDepth: 3 },
      linesArbitrary.map((lines) => wrapFragment(lines, '<p>%</p>')),
      textArbitrary.map((text) => wrapFragment(text, '<h2>%</h2>', 'h2')),
      textArbitrary.map((text) => wrapFragment(text, '<pre>%</pre>', 'pre', 'code')),
      content.map((quoted) => wrapFragment(quoted, '<blockquote>%</blockquote>', 'blockquote')),
      items.map((list) => wrapFragment(list, '<ul>%</ul>')),
      items.map((list) => wrapFragment(list, '<ol start=9>%</ol>')),
    ),
  }
})

function renderMarkdown(markdown: string): Omit<Fragment, 'html'> {
  const elements: string[] = []
  const readNode = (node: Tree.ChildNode): string => {
    if ('value' in node) return node.value
    if (!/^(?:p|ul|ol)$/.test(node.nodeName)) elements.push(ELEMENT_ALIASES[node.nodeName] ?? node.nodeName)
    return 'childNodes' in node ? node.childNodes.map(readNode).join('') : ''
  }
  const { childNodes } = parseFragment(new MarkdownIt({ html: true }).render(markdown))
  return { text: removeWhitespace(childNodes.map(readNode).join('')), elements }
}

const RUNS = { numRuns: Number(process.env.TABLEFOLD_RUNS ?? 300), seed: 14 }

describe('the output of toMarkdown, rendered by markdown-it', () => {
  it('has the text and the block elements of the source', async () => {
    const property = fc.property(createSequence(blockArbitrary), ({ html, text, elements }) => {
      const markdown = toMarkdown(html, { syntax: 'html' })
      expect(renderMarkdown(markdown)).toEqual({ text: removeWhitespace(text), elements })
      expect(expand(markdown)).toBe(markdown)
      expect(segments(markdown).filter(({ table }) => table)).toEqual([])
    })
    await fc.assert(property, RUNS)
  })

  it('has no code block where a rule interrupts a list', async () => {
    const property = fc.property(blockArbitrary, ({ html, text, elements }) => {
      const rendered = renderMarkdown(toMarkdown(html.replaceAll('</p>', '</p><hr>'), { syntax: 'html' }))
      const [actual, expected] = [rendered.elements, elements].map((names) =>
        names.filter((name) => name === 'pre'),
      )
      expect([rendered.text, actual]).toEqual([removeWhitespace(text), expected])
    })
    await fc.assert(property, RUNS)
  })

  it('has the text of the source, and only its kinds of inline element', async () => {
    const property = fc.property(
      createInlineArbitrary(['b', 'i', 'del', 'a', 'code']),
      ({ html, text, elements }) => {
        const markdown = toMarkdown(`<li>${html}`, { syntax: 'html', links: true, emphasis: true })
        const rendered = renderMarkdown(markdown)
        expect(rendered.text).toBe(removeWhitespace(text))
        const [actual, expected] = [rendered.elements, elements].map((names) =>
          new Set(names).difference(new Set(['li', 'code'])),
        )
        expect(actual).toEqual(expected)
        expect(rendered.elements.length).toBeLessThanOrEqual(elements.length + 1)
      },
    )
    await fc.assert(property, RUNS)
  })

  it.each([
    ['grid', ['li', 'pre', 'code']],
    ['markdown', ['li', 'table', 'thead', 'tr', 'th', 'th', 'tbody', 'tr', 'td', 'td']],
  ] as const)('has no element from cell text in the format %s', async (format, expectedElements) => {
    const property = fc.property(textArbitrary, textArbitrary, textArbitrary, (prose, header, cell) => {
      const html = `<ul><li>${prose.html}<table><thead><tr><th>a<th>b${header.html}<tbody><tr><td>${cell.html}<td>1</table>`
      expect(renderMarkdown(toMarkdown(html, { syntax: 'html', format })).elements).toEqual(expectedElements)
    })
    await fc.assert(property, RUNS)
  })
})
