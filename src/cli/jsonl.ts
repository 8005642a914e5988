// Converts one field of each JSON Lines record, buffering one line at a time. The rest of the line is unchanged.

import { constants } from 'node:buffer'
import { decodeBytes } from '../formats/decoding'
import { findJsonString } from '../util/json-spans'
import { formatCount } from '../util/pluralize'
import { describeValue, isObject } from '../util/validation'
import { toUtf8 } from './encoding'
import { type Input, openInput } from './input'
import type { OutputChunks } from './output'
import { reportError, reportProgress } from './report'

const NEWLINE = 0x0a

/** A line that cannot be converted is reported and copied unchanged, so the output has every line of the input. */
export async function* convertLines(
  input: Input,
  { field, encoding }: { field: string; encoding?: string },
  convertText: (text: string) => string,
): OutputChunks {
  let lineNumber = 0
  let byteCount = 0
  for await (const line of splitLines(toUtf8(openInput(input), encoding))) {
    lineNumber++
    byteCount += line.length
    reportProgress(
      () => `${formatCount(lineNumber, 'line')}, ${Math.round(byteCount / 1e6)} MB: ${input.name}`,
    )
    let converted: string | Buffer = line
    try {
      converted = replaceField(decodeBytes(line, { encoding: 'utf-8' }), field, convertText)
    } catch (error) {
      reportError(`${input.name}, line ${lineNumber}`, error)
    }
    yield converted
    if (line.at(-1) !== NEWLINE) yield '\n'
  }
}

/** Yields each line with its line ending. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pending: Buffer[] = []
  let pendingByteCount = 0
  for await (const chunk of chunks) {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pending, chunk.subarray(start, end + 1)])
      pending = []
      pendingByteCount = 0
      start = end + 1
    }
    pending.push(chunk.subarray(start))
    pendingByteCount += chunk.length - start
    if (pendingByteCount > constants.MAX_STRING_LENGTH)
      throw new Error('A line exceeds the maximum string length. Expected one record per line.')
  }
  if (pendingByteCount > 0) yield Buffer.concat(pending)
}

function replaceField(line: string, field: string, convertText: (text: string) => string): string {
  if (line.trim() === '') return line
  const record = parseRecord(line)
  if (!Object.hasOwn(record, field)) {
    const fieldNames = Object.keys(record).slice(0, 10).map(describeValue).join(', ')
    throw new Error(`No field "${field}". The line has: ${fieldNames || 'no fields'}.`)
  }
  const text = record[field]
  if (text === null) return line
  if (typeof text !== 'string')
    throw new Error(`The field "${field}" must be a string, not ${describeValue(text)}.`)
  const converted = convertText(text)
  if (converted === text) return line
  const [start, end] = findJsonString(line, field)
  return line.slice(0, start) + JSON.stringify(converted) + line.slice(end)
}

function parseRecord(line: string): Record<string, unknown> {
  let record: unknown
  try {
    record = JSON.parse(line)
  } catch (error) {
    throw new Error(
      `Not JSON (${(error as Error).message.replace(/\s+/g, ' ')}). Expected one record per line, ended by LF or CRLF.`,
    )
  }
  if (!isObject(record)) throw new Error(`A line must be a JSON object, not ${describeValue(record)}.`)
  return record
}
