// Measures how often the answer cell is retained when a table is reduced to a quarter of its tokens.

import { flatten, stringify, type Table, TablefoldError } from '../../src/index'
import { select } from '../../src/qa/index'
import { countTokens } from '../../src/tokens/index'
import { formatPercent, renderMarkdownTable } from '../lib/report'
import { type Dataset, normalizeAnswer } from './datasets'

const MIN_TABLE_TOKENS = 400

interface SelectionResult {
  isUnique: boolean
  isInSelection: boolean
  isInFirstRows: boolean
}

function getCellTexts(table: Table): string[] {
  return flatten(table).rows.flat().map(normalizeAnswer)
}

/** Returns the header and the leading rows that fit in `maxTokens`, without an omission note. */
function truncateRows(table: Table, maxTokens: number): Table {
  const takeRows = (rowCount: number): Table => ({
    ...table,
    body: table.body.slice(0, rowCount),
    footer: [],
  })
  let rowCount = 0
  while (rowCount < table.body.length && countTokens(stringify(takeRows(rowCount + 1))) <= maxTokens)
    rowCount++
  return takeRows(rowCount)
}

/** Returns the cell texts that `select` retains, or none if `maxTokens` is too small. */
function selectCellTexts(table: Table, question: string, maxTokens: number): string[] {
  try {
    const { text, table: selectedTable } = select(table, question, { maxTokens })
    if (countTokens(text) > maxTokens)
      throw new Error(`select exceeded maxTokens (${maxTokens}) for "${question}".`)
    return getCellTexts(selectedTable)
  } catch (error) {
    if (error instanceof TablefoldError && error.code === 'BUDGET_TOO_SMALL') return []
    throw error
  }
}

function evaluateDataset({ tables, questions }: Dataset): SelectionResult[] {
  return [...tables].flatMap(([id, table]) => {
    const tokenCount = countTokens(stringify(table))
    if (tokenCount <= MIN_TABLE_TOKENS) return []
    const maxTokens = Math.floor(tokenCount / 4)
    const [cells, firstRowCells] = [getCellTexts(table), getCellTexts(truncateRows(table, maxTokens))]
    return questions.flatMap(({ table: tableId, question, answers }) => {
      const expectedAnswers = answers.map(normalizeAnswer)
      const containsAnswers = (texts: string[]) => expectedAnswers.every((answer) => texts.includes(answer))
      if (tableId !== id || !containsAnswers(cells)) return []
      const isUnique = expectedAnswers.every((answer) => cells.indexOf(answer) === cells.lastIndexOf(answer))
      return {
        isUnique,
        isInSelection: containsAnswers(selectCellTexts(table, question, maxTokens)),
        isInFirstRows: containsAnswers(firstRowCells),
      }
    })
  })
}

export function benchmarkSelect(datasets: Dataset[]): string {
  const groups = datasets.map((dataset): [string, SelectionResult[]] => [
    dataset.name,
    evaluateDataset(dataset),
  ])
  const allResults = groups.flatMap(([, results]) => results)
  groups.push(
    ['**All**', allResults],
    ['All, where only one cell has the answer', allResults.filter(({ isUnique }) => isUnique)],
  )
  const rows = groups.map(([name, results]) => {
    const formatRetention = (field: 'isInSelection' | 'isInFirstRows') =>
      formatPercent(results.filter((result) => result[field]).length / results.length)
    return [name, results.length, formatRetention('isInSelection'), formatRetention('isInFirstRows')]
  })
  return renderMarkdownTable(['Answer retained', 'Questions', '`select`', 'First rows'], rows)
}
