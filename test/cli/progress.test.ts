import { afterEach, expect, test, vi } from 'vitest'
import { printMessage, reportProgress } from '../../src/cli/report'

afterEach(() => {
  vi.unstubAllGlobals()
})

test('shows progress only on a terminal after the initial delay, and clears it before a message', () => {
  const written: string[] = []
  const stderr = { isTTY: false, columns: 12, write: (text: string) => written.push(text) }
  vi.stubGlobal('process', Object.create(process, { stderr: { value: stderr } }))
  const reportAtTime = (time: number, text: string) => {
    vi.stubGlobal('performance', { now: () => time })
    reportProgress(() => text)
  }
  reportAtTime(5000, 'in a log')
  stderr.isTTY = true
  reportAtTime(900, 'too early')
  reportAtTime(5000, '3 of 9 files: a.html')
  reportAtTime(5010, 'too soon again')
  printMessage('An error.')
  expect(written).toEqual(['\r\x1b[K3 of 9 file', '\r\x1b[K', 'tablefold: An error.\n'])
})
