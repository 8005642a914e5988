import { expect, test, vi } from 'vitest'
import { ask } from '../../src/qa/index'
import { createSampleIndex } from './fixtures'

test.each(['Bo Vik [1]', '[1]'])('asks once more after a bare citation, and returns %j', async (reply) => {
  const llm = vi.fn().mockReturnValueOnce('[1]').mockReturnValue(reply)
  const result = await ask('Who is the mayor of Molde?', {
    index: await createSampleIndex(),
    llm,
    maxSteps: 0,
  })
  expect(result).toMatchObject({ answer: reply, steps: [] })
  expect(llm.mock.calls.map(([prompt]) => prompt.includes('the answer itself'))).toEqual([false, true])
})
