import { expect, test } from 'vitest'
import { rankFilingQuestions } from '../../../harness/search/filings'

test('ranks a relevant table in the top three for 90% of the questions on the reported filings', async () => {
  const questions = (await rankFilingQuestions()).filter(({ isTuning }) => !isTuning)
  expect(questions).toHaveLength(30)
  expect(questions.filter(({ rank }) => rank <= 3).length).toBeGreaterThanOrEqual(27)
})
