import { expect, test } from 'vitest'
import { applyRules, TableAdapter } from '../../src/adapt/index'

function sumCells(cells) {
  const model = () => ({ coordinates: cells.map((_, y) => [y, 1]), aggregator: 'SUM', confidence: 1 })
  const table = { headers: [['Item', 'Amount']], body: cells.map((cell, y) => ['abc'[y], cell]) }
  return new TableAdapter({ model }).answer(table, 'What is the total amount?')
}

test('a column is summed in one convention', async () => {
  expect(await sumCells(['1.250', '2.500,50', '750'])).toMatchObject({ answer: '4500.5', value: 4500.5 })
})

test('cells in contradicting conventions have no sum', async () => {
  expect((await sumCells(['1,250.50', '2.500,50', '750'])).answer).toBe('')
})

test('a bare 1,4 is a decimal only if another cell of its column shows decimal commas', () => {
  const readColumn = (cells) =>
    applyRules({ headers: [['Note']], body: cells.map((cell) => [cell]) }).rows.flat()
  expect(readColumn(['1,4', '2'])).toEqual(['1,4', '2'])
  expect(readColumn(['1,4', '12,5'])).toEqual(['1.4', '12.5'])
})
