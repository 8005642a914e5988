// Compares the output of `toMarkdown` with the text that Chromium shows.

import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from '../../src/tokens/count'
import { openBrowser } from '../browser'
import { ROOT, readSamples, type Sample } from '../corpus/samples'

const CACHE_DIRECTORY = join(ROOT, '.cache/inner-text')
const MIN_VISIBLE_TOKENS = 200
/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+/gv

export interface RenderedDocument extends Sample {
  /** The `innerText` of the body, with whitespace collapsed. */
  visibleText: string
}

const getCachePath = ({ text }: Sample): string =>
  join(CACHE_DIRECTORY, createHash('sha256').update(text).digest('hex'))

async function cacheInnerTexts(samples: Sample[]): Promise<void> {
  const { browser } = await openBrowser()
  try {
    const page = await browser.newPage({ offline: true, javaScriptEnabled: false })
    await page.route('**/*', (route) => route.abort())
    mkdirSync(CACHE_DIRECTORY, { recursive: true })
    for (const sample of samples) {
      await page.setContent(sample.text, { waitUntil: 'domcontentloaded' })
      writeFileSync(getCachePath(sample), await page.evaluate<string>('document.body.innerText'))
    }
  } finally {
    await browser.close()
  }
}

/** Returns the whole HTML documents of the corpus that show at least `MIN_VISIBLE_TOKENS` tokens. */
export async function readRenderedDocuments(): Promise<RenderedDocument[]> {
  const samples = readSamples('documents', 'pages').filter(({ id }) => !id.endsWith('.md'))
  const uncachedSamples = samples.filter((sample) => !existsSync(getCachePath(sample)))
  if (uncachedSamples.length > 0) await cacheInnerTexts(uncachedSamples)
  return samples
    .map((sample) => ({
      ...sample,
      visibleText: readFileSync(getCachePath(sample), 'utf8').replace(/\s+/g, ' ').trim(),
    }))
    .filter(({ visibleText }) => countTokens(visibleText) >= MIN_VISIBLE_TOKENS)
}

const splitWords = (text: string): string[] => text.toLowerCase().match(WORD) ?? []

/**
 * Returns the fraction of the words of `visibleText`, with repetitions, that `markdown` has, and the missing words.
 * `innerText` joins a superscript or subscript to its base, so that 10⁶ is `106`. If `joinsScripts` is true, such a
 * word also matches the output with its script notation removed.
 */
export function measureKeptWords(
  visibleText: string,
  markdown: string,
  joinsScripts: boolean,
): { keptFraction: number; missingWords: string[] } {
  const countWords = (text: string): Map<string, string[]> => Map.groupBy(splitWords(text), (word) => word)
  // Grid text writes a line break in a cell as `\n`.
  const text = markdown.replace(/^(`{3,})tablefold\n.*?^\1$/gms, (block) => block.replaceAll('\\n', ' '))
  const variants = [text, ...(joinsScripts ? [text.replace(/[_^]\{|[}^]/g, '')] : [])].map(countWords)
  const missingWords = [...countWords(visibleText)].flatMap(([word, occurrences]) =>
    occurrences.slice(Math.max(...variants.map((variant) => variant.get(word)?.length ?? 0))),
  )
  return { keptFraction: 1 - missingWords.length / splitWords(visibleText).length, missingWords }
}
