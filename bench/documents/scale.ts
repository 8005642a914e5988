// Measures the time and the peak memory of the command on long documents and on a long stream.

import { readSamples } from '../../harness/corpus/samples'
import { describeMachine, publishResults, renderMarkdownTable } from '../lib/report'
import { measureConversions, measureStream } from './memory'
import { DOCS_PAGE, formatInteger, reportFailure } from './report'

const DOCUMENT_BYTES = [2e6, 10e6, 50e6]
const STREAM_BYTES = 2 ** 30
const MAX_MEMORY_BYTES = 200e6

const formatMegabytes = (bytes: number): string => `${formatInteger(bytes / 1e6)} MB`

export function publishScale(): void {
  const samples = readSamples('documents')
  const rows = ['ko-10-q', 'wikipedia.html'].flatMap((name) => {
    const { id, text } = samples.find((sample) => sample.id.includes(name))!
    const body = /<body[^>]*>(.*)<\/body>/is.exec(text)![1]!
    const documents = DOCUMENT_BYTES.map((bytes) => body.repeat(Math.round(bytes / body.length)))
    return measureConversions(documents).map(({ inputBytes, cpuSeconds, peakBytes }) => [
      id.split('/').at(-1)!,
      formatMegabytes(inputBytes),
      `${cpuSeconds.toFixed(1)} s`,
      formatMegabytes(peakBytes),
    ])
  })
  const table = renderMarkdownTable(['Repeated body', 'Input', 'CPU time', 'Peak memory'], rows)
  publishResults('documents-scale', `${table}\n\n${describeMachine()}.`, DOCS_PAGE)
}

export async function publishStream(): Promise<void> {
  const documents = readSamples('pages', 'tables').map(({ text }) => text)
  const longestDocuments = documents.toSorted((a, b) => b.length - a.length).slice(0, 2)
  const streamRows: string[][] = []
  for (const [name, texts] of Object.entries({
    'All pages and tables': documents,
    'The two longest pages': longestDocuments,
  })) {
    const { lineCount, inputBytes, outputBytes, seconds, peakBytes } = await measureStream(
      texts,
      STREAM_BYTES,
    )
    if (!(peakBytes < MAX_MEMORY_BYTES))
      reportFailure(
        `${name}: peak memory is ${formatMegabytes(peakBytes)}; expected less than ${formatMegabytes(MAX_MEMORY_BYTES)}.`,
      )
    streamRows.push([
      name,
      formatInteger(lineCount),
      formatMegabytes(inputBytes),
      formatMegabytes(outputBytes),
      `${formatInteger(seconds)} s`,
      formatMegabytes(peakBytes),
    ])
  }
  const header = ['Repeated documents', 'Lines', 'Input', 'Output', 'Time', 'Peak memory']
  publishResults(
    'documents-stream',
    `${renderMarkdownTable(header, streamRows)}\n\n${describeMachine()}.`,
    DOCS_PAGE,
  )
}
