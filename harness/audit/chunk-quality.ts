// Measures how well the chunks of whole HTML documents suit a vector store. The benchmark publishes these metrics,
// and a corpus test asserts their thresholds.

import { decodeHTML } from 'entities/decode'
import { chunkDocument } from '../../src/tokens/index'
import { readSamples, type Sample } from '../corpus/samples'
import { countReferenceTokens } from './chunks'

const MAX_TOKENS = 512
const MIN_PROSE_TOKENS = 30
const MARKUP = /<\/?[a-z][\w:-]*(?:\s[^<>]*)?\/?>|<!--|&#?\w+;/gi

function measureDocuments(samples: Sample[]) {
  const results = samples.map(({ text }) => {
    const chunks = chunkDocument(text, { maxTokens: MAX_TOKENS })
    // A page can show markup as text, as in a code sample.
    const shownText = decodeHTML(text.replace(/<[^<>]*>/g, ''))
    const markupTexts = chunks.flatMap(
      ({ text }) =>
        text.match(MARKUP)?.find((markup) => !shownText.includes(markup.replaceAll('\\&', '&'))) ?? [],
    )
    return { chunks, markupTexts }
  })
  const chunks = results.flatMap((result) => result.chunks)
  return {
    documentCount: samples.length,
    chunkCount: chunks.length,
    overBudgetCount: chunks.filter(({ text }) => countReferenceTokens(text) > MAX_TOKENS).length,
    markupTexts: results.flatMap((result) => result.markupTexts),
    headingRatio: chunks.filter(({ headings }) => headings.length > 0).length / chunks.length,
    shortProseRatio:
      chunks.filter(({ table, tokens }) => !table && tokens < MIN_PROSE_TOKENS).length / chunks.length,
  }
}

export function measureChunkQuality() {
  const samples = readSamples('documents', 'pages').filter(({ id }) => !id.endsWith('.md'))
  return {
    filings: measureDocuments(samples.filter(({ family }) => family === 'filings')),
    'other documents': measureDocuments(samples.filter(({ family }) => family !== 'filings')),
  }
}
