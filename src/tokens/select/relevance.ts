// Estimates lexically the probability that a question needs each row and column of a table. Each feature adds
// to a log-odds score. The weights are a rounded logistic regression on the answer positions for half of the
// benchmark's questions. `wholeCell`, `same` and `withinBound` are set above the fitted values, because
// answers are computed from their rows, and `empty` is set below.

import { analyzeRows } from '../../analysis/sections'
import { readValue } from '../../values/normalize'
import { inferColumnKind, type TableView } from '../../values/table-view'
import { extractTerms, foldText, weighTerms } from '../../values/terms'
import { isTotalRow } from '../../values/totals'
import { argsortDescending } from './plan'

export interface Relevance {
  /** `rows` and `columns` are probabilities, and each sums to 1. */
  rows: number[]
  columns: number[]
  /** The columns whose headers the question names. They are required to compute an answer. */
  namedColumns: number[]
  /** The cell that best matches the question. It is also required. */
  key: { row: number; column: number } | undefined
}

const COLUMN_WEIGHTS = {
  named: 1,
  wholeHeading: 1,
  questionFocus: 2.5,
  key: -1,
  keyOfPeers: 3.5,
  kind: 4,
  which: 3,
  label: 1,
  distinctRatio: 1.5,
  position: -1,
  empty: -3,
}
const ROW_WEIGHTS = {
  named: 1,
  lookup: 2.5,
  wholeCell: 1.5,
  neighbour: 1,
  cuedNeighbour: 4,
  same: 2.5,
  withinBound: 2.5,
  position: -0.5,
  cuedPosition: 2,
  cuedEnd: 2,
  extreme: 1,
  cuedExtreme: 1.5,
  unnamedExtreme: 0.5,
  total: 2,
  cuedTotal: 2,
  heading: -3,
}

const CUES = {
  after: /\b(?:after|next|below|follow\w*|behind|succeeded|under)\b|之后|下一/,
  before: /\b(?:before|previous|above|prior|preced\w+|ahead)\b|之前|上一/,
  first: /\b(?:first|top|earliest)\b|第一|最早/,
  last: /\b(?:last|latest|final|bottom|recent\w*)\b|最[后晚近]/,
  extreme: /\b(?:\w{2,20}est|most|least|more|less|fewer|top|max\w*|min\w*)\b|最/,
  low: /\b(?:least|less|fewe(?:r|st)|(?:low|small|short|earli|young|cheap)est|min(?:imum)?)\b|最[低少小]/,
  total: /\b(?:total|all|overall|altogether|combined)\b|[总合共]/,
  choice: /\bor\b|还是/,
  which: /\b(?:which|name)\b/,
  same: /\b(?:same|other|besides|also|another|tied?)\b|相同|除了/,
  text: /\b(?:who|whom|whose|where)\b|谁|哪/,
  number: /\b(?:how|number|amount|total|percent\w*)\b|多少/,
  date: /\b(?:when|date|year)\b|何时|哪一?年/,
}
/** Captures the focus of a question: "which team", "how many goals", but not "what does Peru export". */
const QUESTION_FOCUS = /\b(?:what|which|how many|how much|name|who)\b(?! (?:do|does|did)\b)(.*)/s
const NUMERIC_BOUND =
  /\b(?:(more|greater|higher|larger|longer|over|above|after|at least)|less|fewer|lower|smaller|shorter|under|below|before|at most)(?: (?:\w+ )?than)? \$?(\d+(?:[,.]\d+)*(?: [mb]illion)?)/
const MIN_KEY_SCORE = 0.3
const MIN_NAMED_SCORE = 0.5
const MAX_NAMED_COLUMNS = 2
/** Rows that reach this fraction of the best score are the candidates for "first" or "highest". */
const MIN_RELATIVE_ROW_SCORE = 0.8
const MAX_COMPARED_COLUMNS = 3

/** The terms that the question and the table have in common. */
interface TermOverlap {
  hasCue(name: keyof typeof CUES): boolean
  /** Returns the question's terms that occur in `text`, and their fraction of all terms of `text`. */
  matchText(text: string): { matchedTerms: string[]; matchRatio: number }
  /** The match score of each header path and of each row. Row scores are at most 1. */
  headerScores: number[]
  rowScores: number[]
  /** The best match score of a single cell in each row, at most 1. */
  cellScores: number[]
  key: Relevance['key']
}

/** Texts that label the first `rowCount` rows, in addition to their sections. */
interface LeadingLabel {
  texts: string[]
  rowCount: number
}

/** `sections` lists the indexes of the section label rows for each row. */
export function computeRelevance(
  view: TableView,
  question: string,
  sections: number[][],
  leadingLabel: LeadingLabel,
): Relevance {
  const overlap = findOverlap(view, question, sections, leadingLabel)
  const columns = scoreColumns(view, question, overlap)
  const { headerScores, matchText, key } = overlap
  const isNamed = (x: number) => {
    const { matchRatio } = matchText(view.headerPaths[x]!.at(-1) ?? '')
    return matchRatio === 1 || (matchRatio >= MIN_NAMED_SCORE && headerScores[x]! >= MIN_NAMED_SCORE)
  }
  const namedColumns = [...columns.keys()]
    .filter((x) => x >= view.labelColumnCount && isNamed(x))
    .sort((a, b) => columns[b]! - columns[a]!)
    .slice(0, MAX_NAMED_COLUMNS)
  return {
    rows: computeSoftmax(scoreRows(view, question, overlap)),
    columns: computeSoftmax(columns),
    namedColumns,
    key,
  }
}

function findOverlap(
  { rows, headerPaths: paths }: TableView,
  question: string,
  sections: number[][],
  leadingLabel: LeadingLabel,
): TermOverlap {
  const termWeights = weighTerms(extractTerms(question))
  const matches = new Map<string, ReturnType<TermOverlap['matchText']>>()
  const matchText = (text: string) =>
    matches.getOrInsertComputed(text, () => {
      const terms = [...new Set(extractTerms(text))]
      const matchedTerms = terms.filter((term) => termWeights.has(term))
      return { matchedTerms, matchRatio: matchedTerms.length / (terms.length || 1) }
    })
  const findMatchedTerms = (texts: string[]) => texts.flatMap((text) => matchText(text).matchedTerms)
  /** Returns a function that scores terms, weighted by their inverse document frequency in `lists`. */
  const createTermScorer = (lists: string[][]) => {
    const documentFrequencies = new Map<string, number>()
    for (const list of lists)
      for (const term of new Set(list))
        documentFrequencies.set(term, (documentFrequencies.get(term) ?? 0) + 1)
    const computeIdf = (term: string) =>
      1 - Math.log(documentFrequencies.get(term)!) / Math.log(lists.length + 1)
    return (matchedTerms: string[]) =>
      [...new Set(matchedTerms)].reduce((sum, term) => sum + termWeights.get(term)! * computeIdf(term), 0)
  }

  const headerTerms = paths.map(findMatchedTerms)
  const ownRowTerms = rows.map(findMatchedTerms)
  const leadingTerms = findMatchedTerms(leadingLabel.texts)
  const rowTerms = ownRowTerms.map((matchedTerms, y) => [
    ...matchedTerms,
    ...(y < leadingLabel.rowCount ? leadingTerms : []),
    ...sections[y]!.flatMap((above) => ownRowTerms[above]!),
  ])
  const scoreTerms = createTermScorer(rowTerms)
  const rowScores = rowTerms.map(scoreTerms)
  const maxScore = Math.max(1, findMax(rowScores))

  const cellScores = rows.map(() => 0)
  let key: Relevance['key']
  let bestScore = 0
  rows.forEach((texts, row) => {
    texts.forEach((text, column) => {
      const { matchedTerms, matchRatio } = matchText(text)
      const cellScore = matchRatio && matchRatio * scoreTerms(matchedTerms)
      cellScores[row] = Math.min(1, Math.max(cellScores[row]!, cellScore))
      if (cellScore >= MIN_KEY_SCORE && cellScore + rowScores[row]! > bestScore)
        [key, bestScore] = [{ row, column }, cellScore + rowScores[row]!]
    })
  })
  const folded = foldText(question)
  const cueNames = new Set(Object.keys(CUES).filter((name) => CUES[name as keyof typeof CUES].test(folded)))
  return {
    hasCue: (name) => cueNames.has(name),
    matchText,
    headerScores: headerTerms.map(createTermScorer(headerTerms)),
    rowScores: rowScores.map((score) => score / maxScore),
    cellScores,
    key,
  }
}

function scoreColumns(
  view: TableView,
  question: string,
  { hasCue, matchText, headerScores, key }: TermOverlap,
): number[] {
  const { rows, headerPaths: paths, labelColumnCount } = view
  const [questionFocus] =
    [...weighTerms(extractTerms(QUESTION_FOCUS.exec(foldText(question))?.[1] ?? ''))].find(
      ([, weight]) => weight === 1,
    ) ?? []
  const asksForPeer = hasCue('after') || hasCue('before') || hasCue('same') || hasCue('choice')
  return paths.map((path, x) => {
    const kind = inferColumnKind(view, x)
    return computeWeightedSum(COLUMN_WEIGHTS, {
      named: Math.min(1.5, headerScores[x]!),
      wholeHeading: matchText(path.at(-1) ?? '').matchRatio,
      questionFocus: path.some((text) => matchText(text).matchedTerms.includes(questionFocus!)),
      key: x === key?.column,
      keyOfPeers: x === key?.column && asksForPeer,
      kind: kind !== 'empty' && hasCue(kind),
      which: kind === 'text' && hasCue('which'),
      label: x < labelColumnCount,
      distinctRatio: new Set(rows.map((row) => row[x])).size / rows.length,
      position: x / paths.length,
      empty: kind === 'empty',
    })
  })
}

function scoreRows(view: TableView, question: string, overlap: TermOverlap): number[] {
  const { rows, headerPaths: paths } = view
  const { hasCue, headerScores, rowScores, cellScores, key } = overlap
  const isTotal = rows.map((_, y) => isTotalRow(view, y))
  const roles = analyzeRows(view.grid).roles.slice(view.grid.headerRows)
  const hasNoValues = rows.map(
    (row, y) => roles[y] !== 'data' || new Set(row.filter(Boolean)).size <= Math.min(1, paths.length - 1),
  )
  // Total rows and full-width notes are not candidates for the last or the highest row.
  const dataRows = [...rows.keys()].filter((y) => !isTotal[y] && !hasNoValues[y])
  const comparedColumns = argsortDescending(headerScores)
    .filter((x) => headerScores[x]! > 0)
    .slice(0, MAX_COMPARED_COLUMNS)
  const getSortValues = (x: number) => rows.map((row) => toSortValue(row[x]!))
  const values = comparedColumns.map(getSortValues)

  const minScore = findMax(rowScores) * MIN_RELATIVE_ROW_SCORE
  const boundedRows = findRowsWithinBound(question, values, dataRows)
  const matchingRows = dataRows.filter((y) =>
    boundedRows.size > 0 ? boundedRows.has(y) : rowScores[y]! >= minScore,
  )
  /** Returns the rows at `ranks` in each group, sorted by each column. Negative ranks count from the end. */
  const findRowsAtRanks = (columns: number[][], groups: number[][], ranks: number[]) =>
    new Set(
      columns.flatMap((column) =>
        groups.flatMap((group) => {
          const sorted = group.filter((y) => !Number.isNaN(column[y])).sort((a, b) => column[a]! - column[b]!)
          return ranks.map((rank) => sorted.at(rank))
        }),
      ),
    )
  // The second largest is included because the largest may be a total.
  const findExtremeRows = (columns: number[][]) =>
    findRowsAtRanks(columns, [matchingRows, dataRows], [0, -1, -2])
  const namedExtremeRows = findExtremeRows(values)
  const cuedExtremeRows = findRowsAtRanks(
    hasCue('extreme') ? values : [],
    [matchingRows],
    [hasCue('low') ? 0 : -1],
  )
  const unnamedExtremeRows = findExtremeRows(
    hasCue('extreme') || hasCue('last')
      ? [...paths.keys()].filter((x) => inferColumnKind(view, x) !== 'text').map(getSortValues)
      : [],
  )

  const scoreNeighbour = (y: number, step: number) => (rowScores[y + step] ?? 0) ** 2 * (1 - rowScores[y]!)
  const orderedRows = boundedRows.size > 0 ? matchingRows : dataRows
  const isLookup =
    hasCue('choice') || !(hasCue('after') || hasCue('before') || hasCue('same') || hasCue('extreme'))
  const noMatchScore = 1 - findMax(rowScores)
  return rows.map((row, y) =>
    computeWeightedSum(ROW_WEIGHTS, {
      named: rowScores[y]!,
      lookup: isLookup && rowScores[y]!,
      wholeCell: cellScores[y]!,
      neighbour: scoreNeighbour(y, -1) + scoreNeighbour(y, 1),
      cuedNeighbour:
        (hasCue('after') ? scoreNeighbour(y, -1) : 0) + (hasCue('before') ? scoreNeighbour(y, 1) : 0),
      same:
        hasCue('same') &&
        !!key &&
        comparedColumns.some((x) => x !== key.column && row[x] === rows[key.row]![x]),
      withinBound: boundedRows.has(y),
      position: y / rows.length,
      cuedPosition: ((Number(hasCue('last')) - Number(hasCue('first'))) * y) / rows.length,
      cuedEnd: (hasCue('first') && y === orderedRows[0]) || (hasCue('last') && y === orderedRows.at(-1)),
      extreme: namedExtremeRows.has(y),
      cuedExtreme: cuedExtremeRows.has(y),
      unnamedExtreme: unnamedExtremeRows.has(y),
      total: isTotal[y]! && noMatchScore,
      cuedTotal: isTotal[y]! && hasCue('total'),
      heading: hasNoValues[y]!,
    }),
  )
}

/** Returns the rows that satisfy a bound such as "more than 500". A column in which all rows do is ignored. */
function findRowsWithinBound(question: string, columns: number[][], rows: number[]): Set<number> {
  const [, above, boundText] = NUMERIC_BOUND.exec(foldText(question)) ?? []
  if (!boundText) return new Set()
  const bound = toSortValue(boundText)
  return new Set(
    columns.flatMap((values) => {
      const boundedRows = rows.filter((y) => (above ? values[y]! >= bound : values[y]! <= bound))
      return boundedRows.length < rows.length ? boundedRows : []
    }),
  )
}

function computeWeightedSum<Feature extends string>(
  weights: Record<Feature, number>,
  features: Record<Feature, number | boolean>,
): number {
  let score = 0
  for (const feature in weights) score += weights[feature] * Number(features[feature])
  return score
}

/** Returns an approximate number for sorting, also for texts such as `2:05.3` and `12 (est.)`. */
function toSortValue(text: string): number {
  const { kind, value } = readValue(text)
  if (kind === 'date') return Date.parse(value)
  return kind === 'number' ? value : Number.parseFloat(text.replace(/[,:]/g, ''))
}

const findMax = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0)

function computeSoftmax(scores: number[]): number[] {
  const odds = scores.map(Math.exp)
  const total = odds.reduce((sum, value) => sum + value, 0)
  return odds.map((value) => value / total)
}
