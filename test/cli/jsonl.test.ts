import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, test } from 'vitest'
import { shrink } from '../../src/index'
import { CLI_PATH, runTablefold } from './run'
import { PAGE, splitLines } from './samples'

const JSONL_ARGS = ['--jsonl', '--field', 'html']
const INPUT_JSON = JSON.stringify(PAGE)
const EXPECTED_JSON = JSON.stringify(shrink(PAGE))

test('preserves every byte outside the field', () => {
  const records = [
    '{"id":12345678901234567890,"z":1.50,"2":1e400,"html":@,"s":"\\u00e9\\/"}\n',
    '{ "meta": {"html": "<table><td>x</table>"}, "html" : @ , "list": ["html", {"html": ""}] }\r\n',
    '{"a":"\\\\","b":"\\",\\"html\\":\\"","c":"html","\\u0068tml":@}\n',
    '{"html":"the first of two","html":@}\n',
    '\n',
    '{"html":null}\n',
    '{"html":"no table, caf\\u00e9"}\n',
  ].join('')
  const { status, stdout } = runTablefold(JSONL_ARGS, { input: records.replaceAll('@', INPUT_JSON) })
  expect({ status, stdout }).toEqual({ status: 0, stdout: records.replaceAll('@', EXPECTED_JSON) })
})

test('reports an invalid line by number and copies it unchanged', () => {
  const invalidLines = '{"html": cut\n[1]\n{"text":"x"}\n{"html":5}\n{"html":"\xff"}\n'
  const result = runTablefold(JSONL_ARGS, {
    input: Buffer.from(`${invalidLines}{"html":${INPUT_JSON}}`, 'latin1'),
  })
  expect(result.status).toBe(1)
  expect(result.bytes.toString('latin1')).toBe(`${invalidLines}{"html":${EXPECTED_JSON}}\n`)
  expect(splitLines(result.stderr)).toEqual(
    [
      /line 1: Not JSON/,
      /line 2: .*object/,
      /line 3: No field "html".*"text"/,
      /line 4: .*string, not 5/,
      /line 5: .*--encoding/,
    ].map((message) => expect.stringMatching(message)),
  )
})

test.each(['utf8', 'utf16le'] as const)(
  'reassembles lines that span several stream chunks in %s with a byte order mark',
  (encoding) => {
    const record = `{"pad":"${'漢'.repeat(100_000)}","html":@}\n`.repeat(2)
    const input = Buffer.from(`\ufeff${record.replaceAll('@', INPUT_JSON)}`, encoding)
    expect(runTablefold(JSONL_ARGS, { input }).stdout).toBe(record.replaceAll('@', EXPECTED_JSON))
  },
)

test('writes a line before the input stream ends', async () => {
  const child = spawn(process.execPath, [CLI_PATH, ...JSONL_ARGS])
  child.stdin.write(`{"html":${INPUT_JSON}}\n`)
  const [firstChunk] = await once(child.stdout, 'data')
  child.stdin.end()
  expect(String(firstChunk)).toBe(`{"html":${EXPECTED_JSON}}\n`)
  expect(await once(child, 'exit')).toEqual([0, null])
})
