import { expect, test } from 'vitest'
import { markAsUtf8 } from '../../src/cli/encoding'
import { decodeBytes } from '../../src/formats/decoding'
import { createFixtureDirectory, runTablefold } from './run'

const toLatin1Bytes = (text: string) => Buffer.from(text, 'latin1')
const LEGACY = '<meta charset="windows-1252"><p>Caf\xe9</p><table><td>\x93\x8012\x94<td>\x97</table>'
const DECODED = '<meta charset="windows-1252"><p>Café</p><table><td>“€12”<td>—</table>'

test.each([
  ['UTF-8, by default', Buffer.from('é漢'), undefined, 'é漢'],
  ['a UTF-8 byte order mark', Buffer.from('\ufeffé'), 'gbk', 'é'],
  ['a UTF-16 byte order mark', Buffer.from('\ufeffé漢', 'utf16le'), undefined, 'é漢'],
  ['windows-1252, with its own punctuation', toLatin1Bytes(LEGACY), undefined, DECODED],
  ['GBK, with a four-byte character', toLatin1Bytes('\xba\xba\x95\x32\x82\x36'), 'gb2312', '汉𠀀'],
  ['EUC-KR, with a syllable of its Windows extension', toLatin1Bytes('\x9f\x9f'), 'euc-kr', '\uc71c'],
  ['Big5, with a Hong Kong character', toLatin1Bytes('\xfe\xfe'), 'big5', '\u79d4'],
  ['--encoding, over the declaration', Buffer.from('<meta charset=gbk>é'), 'utf-8', '<meta charset=gbk>é'],
])('decodes %s', (_, input, encoding, text) => {
  expect(decodeBytes(input, { encoding })).toBe(text)
})

test('reports invalid bytes and names the --encoding flag', () => {
  const input = toLatin1Bytes('<table><td>Caf\xe9</table>')
  expect(runTablefold(['compress'], { input })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('--encoding'),
  })
  expect(runTablefold(['compress', '--encoding', 'latin1'], { input }).stdout).toBe('Café\n')
})

test('the shrunk output of a non-UTF-8 page decodes correctly', () => {
  const cwd = createFixtureDirectory({ 'page.html': toLatin1Bytes(LEGACY) })
  const shrunk = runTablefold(['page.html'], { cwd }).stdout
  expect(shrunk).toMatch(/^\ufeff<meta charset="windows-1252"><p>Café<\/p>/)
  expect(runTablefold([], { input: shrunk }).stdout).toBe(shrunk)
  // A model's reply has no byte order mark.
  const reply = shrunk.slice(1)
  expect(runTablefold(['expand', '--original', 'page.html'], { input: reply, cwd }).stdout).toBe(
    `\ufeff${DECODED}`,
  )
})

test.each(['<meta charset="gbk">ASCII alone', '<meta charset="utf-8">é', 'é'])(
  '%s needs no byte order mark',
  (page) => {
    expect(markAsUtf8(page)).toBe(page)
  },
)

test('ignores a charset declaration that is quoted in Markdown', () => {
  const text = 'Write `<meta charset="latin1">` for café.\n'
  expect(runTablefold(['a.md'], { cwd: createFixtureDirectory({ 'a.md': text }) }).stdout).toBe(text)
})

test('marks the output as UTF-8 if the page declares another encoding after its first 1,024 bytes', () => {
  const head = `<!doctype html><!--${' '.repeat(2000)}--><meta charset="gbk">`
  const input = Buffer.concat([Buffer.from(head), Buffer.from('d6d0', 'hex')])
  expect(runTablefold(['--encoding', 'gbk'], { input }).stdout).toBe(`\ufeff${head}中`)
})
