import MarkdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { measureKeptWords, readRenderedDocuments } from '../../../harness/audit/markdown'
import { sumValues } from '../../../harness/statistics'
import { expand } from '../../../src/index'
import { toMarkdown } from '../../../src/markdown/index'
import { countTokens } from '../../../src/tokens/count'

const documents = (await readRenderedDocuments()).map((document) => ({
  ...document,
  markdown: toMarkdown(document.text),
}))

describe('toMarkdown on real documents', () => {
  it('costs at most 1.2 times the visible text', () => {
    const logRatios = documents.map(({ markdown, visibleText }) =>
      Math.log(countTokens(markdown) / countTokens(visibleText)),
    )
    expect(Math.exp(sumValues(logRatios) / documents.length)).toBeLessThanOrEqual(1.2)
  })

  it.each(documents)('keeps 99% of the words of $id', ({ visibleText, markdown }) => {
    expect(measureKeptWords(visibleText, markdown, true).keptFraction).toBeGreaterThanOrEqual(0.99)
  })

  it.each(documents)(
    'writes no markup that is off by default, and only valid blocks, for $id',
    ({ markdown }) => {
      const tokens = new MarkdownIt({ html: true })
        .parse(markdown, {})
        .flatMap((token) => [token, ...(token.children ?? [])])
      expect(
        tokens.filter(({ type }) => /^(?:html_|link|image|em_|strong|table|code_block)/.test(type)),
      ).toEqual([])
      expect(expand(markdown)).not.toContain('```tablefold')
    },
  )
})
