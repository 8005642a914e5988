// The benchmark's accuracy column needs a trained model, so it is tested against mock endpoints with known
// scores.

import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { ROOT, readQuestions } from '../../../harness/corpus/samples'
import { createChatReply, startScriptedServer } from '../../../harness/models/scripted-server'
import { toAnswerKey } from '../../../harness/scoring/adapt'

const questions = [...readQuestions('aitqa'), ...readQuestions('hitab')]

/** Selects every cell that matches the labelled answer, which may be none. */
function selectLabelledCells({ question, table }) {
  const expectedKeys = questions.find((entry) => entry.question === question)?.answers.map(toAnswerKey) ?? []
  const matches = Object.values(table).flatMap((cells, column) =>
    cells.flatMap((text, row) =>
      expectedKeys.includes(toAnswerKey(text)) ? { text, position: [row, column] } : [],
    ),
  )
  return { coordinates: matches.map(({ position }) => position), cells: matches.map(({ text }) => text) }
}

test.each([
  ['an oracle', selectLabelledCells, 85, 100],
  ['a model that selects no cell', () => ({ coordinates: [], cells: [] }), 0, 0],
])('%s scores within the expected range', async (name, model, minScore, maxScore) => {
  const tapas = await startScriptedServer(({ body }) => ({ json: model(body.inputs) }))
  const llm = await startScriptedServer(() => createChatReply('{}'))
  onTestFinished(() => Promise.all([tapas.close(), llm.close()]))
  const endpoints = {
    TABLE_QA_URL: tapas.url,
    // Replies are cached by model name.
    TABLE_QA_MODEL: `${name} ${randomUUID()}`,
    OPENAI_BASE_URL: llm.url,
    OPENAI_MODEL: 'scripted',
  }
  const env = { ...process.env, ...endpoints, TABLE_QA_TOKEN: '', OPENAI_API_KEY: '' }
  const { stdout } = await promisify(execFile)('npm', ['run', 'bench:adapt'], { cwd: ROOT, env })
  const scores = stdout.match(/[\d.]+(?=% \(\d+–)/g).map(Number)
  expect(scores).toHaveLength(3)
  expect(scores.filter((score) => score < minScore || score > maxScore)).toEqual([])
})
