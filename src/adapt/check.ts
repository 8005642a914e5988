// Validates rules against a table. Each rule is validated separately, so an invalid rule does not discard the valid
// ones.

import { analyzeRows } from '../analysis/sections'
import type { TableInput } from '../formats/json/table-input'
import { TablefoldError } from '../util/error'
import { LIMIT_OPTIONS, type LimitOptions } from '../util/limits'
import { checkOptions, isObject, type Validator } from '../util/validation'
import { localeValidator } from '../values/locale'
import { readValue } from '../values/normalize'
import type { TableView } from '../values/table-view'
import { preservesNumbers } from './numeric-equivalence'
import { containsPhrase } from './question'
import { listRules, parseWithSchema, RULES_SCHEMA, type Rule, type Rules, toRules } from './rules'
import { getDistinctTexts, getRowLabels, readTableView } from './schema'

export interface Problem {
  code: 'MALFORMED' | 'UNKNOWN_WORD' | 'FUSES' | 'CHANGES_NUMBER' | 'NO_ROWS_LEFT' | 'NOT_A_SUMMARY'
  reason: string
  /** Absent if the rules as a whole are malformed. */
  rule?: Rule
}

export interface RuleCheckResult {
  ok: boolean
  /** The rules that passed. */
  rules: Rules
  problems: Problem[]
}

export interface CheckOptions extends LimitOptions {
  /** Sample questions. The key of a rule in `phrases` must occur in one of them or in the table. */
  questions?: string[]
  /** The known locale of the table's numbers. */
  locale?: string
}

type Violation = [code: Problem['code'], reason: string] | undefined

export const stringArrayValidator: Validator = {
  description: 'an array of strings',
  test: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
}

/**
 * Validates rules against a table.
 *
 * @param table A `Table`, or its grid text or JSON.
 * @param rules The rules to validate. Malformed rules are reported in `problems`.
 * @param options `questions`, `locale` and `limits`, or only the array of questions.
 * @returns The valid rules, and a problem for each rejected rule.
 * @throws {TablefoldError} `INVALID_TABLE`, `LIMIT_EXCEEDED` or `INVALID_ARGUMENT`.
 * @example
 * checkRules('Region|Sales\n---\nEast|12', { columns: { Profit: 'gain' } }).problems[0].code // 'UNKNOWN_WORD'
 */
export function checkRules(
  table: TableInput | string,
  rules: unknown,
  options: CheckOptions | string[] = {},
): RuleCheckResult {
  const checkedOptions = Array.isArray(options) ? { questions: options } : options
  checkOptions(checkedOptions, { questions: stringArrayValidator, locale: localeValidator, ...LIMIT_OPTIONS })
  if (isObject(rules) && 'body' in rules) {
    throw new TablefoldError('INVALID_ARGUMENT', 'Pass the table first: checkRules(table, rules).')
  }
  const view = readTableView(table, checkedOptions)
  let parsed: Rules
  try {
    parsed = parseWithSchema(RULES_SCHEMA, rules, 'The rules')
  } catch (error) {
    return {
      ok: false,
      rules: toRules([]),
      problems: [{ code: 'MALFORMED', reason: (error as Error).message }],
    }
  }
  const { validRules, problems } = validateRules(
    view,
    listRules(parsed),
    checkedOptions.locale,
    checkedOptions.questions ?? [],
  )
  return { ok: problems.length === 0, rules: toRules(validRules), problems }
}

/** Without `questions`, unknown references are allowed, because stored rules are reused for later tables. */
export function validateRules(
  view: TableView,
  rules: readonly Rule[],
  locale: string | undefined,
  questions?: readonly string[],
): { validRules: Rule[]; problems: Problem[] } {
  const validator = new RuleValidator(view, rules, locale)
  const validRules: Rule[] = []
  const problems: Problem[] = []
  for (const rule of rules) {
    const [code, reason] =
      (questions && validator.findUnknownReference(rule, questions)) ?? validator.findViolation(rule) ?? []
    if (code) problems.push({ code, reason: reason!, rule })
    else validRules.push(rule)
  }
  return { validRules, problems }
}

const toJson = JSON.stringify
/** TAPAS is case-insensitive. */
const foldCase = (text: string) => text.toLowerCase()

class RuleValidator {
  private readonly textsByColumn = new Map<string | undefined, Set<string>>()
  private readonly foldedTextsByColumn = new Map<string | undefined, Map<string, string>>()
  private readonly rulesByTarget = new Map<string, Rule[]>()
  private readonly omitsAllRowsByIntent = new Map<string, boolean>()

  constructor(
    private readonly view: TableView,
    private readonly rules: readonly Rule[],
    private readonly locale: string | undefined,
  ) {
    for (const rule of rules) this.getRulesWithTarget(rule).push(rule)
  }

  findUnknownReference({ kind, column, from }: Rule, questions: readonly string[]): Violation {
    const { columnNames, rows } = this.view
    const createViolation = (reason: string): Violation => ['UNKNOWN_WORD', reason]
    const name = kind === 'columns' || kind === 'numbers' ? from : column
    if (name !== undefined && !columnNames.includes(name))
      return createViolation(`No column is named ${toJson(name)}.`)
    if (kind === 'values' && !this.getTexts(column).has(from)) {
      return createViolation(`No cell of ${toJson(column)} is ${toJson(from)}.`)
    }
    if (kind === 'summaryRows' && !rows.some((_, y) => getRowLabels(this.view, y).includes(from))) {
      return createViolation(`No row is labelled ${toJson(from)}.`)
    }
    const hasPhrase = (texts: Iterable<string>) => [...texts].some((text) => containsPhrase(text, from))
    if (
      kind === 'phrases' &&
      !hasPhrase([...questions, ...columnNames]) &&
      !columnNames.some((candidate) => hasPhrase(this.getTexts(candidate)))
    ) {
      return createViolation(`${toJson(from)} is in neither the table nor the sample questions.`)
    }
  }

  findViolation(rule: Rule): Violation {
    const { kind, from, to } = rule
    if (kind === 'numbers') return this.validateLocaleRule(rule)
    if (kind === 'summaryRows') return this.validateSummaryRule(rule)
    const [before, after] = [readValue(from, this.locale), readValue(to, this.locale)]
    const areBothText = before.kind === 'text' && after.kind === 'text'
    const isEquivalent =
      kind === 'values' && !areBothText
        ? before.value === after.value && before.unit === after.unit
        : preservesNumbers(from, to, kind === 'columns')
    if (!isEquivalent)
      return ['CHANGES_NUMBER', `${toJson(to)} does not contain the same numbers as ${toJson(from)}.`]
    const other = kind === 'phrases' ? this.findRedirectTarget(rule) : this.findNameCollision(rule)
    if (other !== undefined)
      return ['FUSES', `${toJson(from)} would be indistinguishable from ${toJson(other)}.`]
  }

  /** Returns the distinct texts of `column`, or the column names if `column` is undefined. */
  private getTexts(column: string | undefined): Set<string> {
    const { columnNames } = this.view
    return this.textsByColumn.getOrInsertComputed(column, () => {
      if (column === undefined) return new Set(columnNames)
      return columnNames.includes(column)
        ? getDistinctTexts(this.view, columnNames.indexOf(column))
        : new Set()
    })
  }

  private findIgnoringCase(column: string | undefined, text: string): string | undefined {
    const createFoldedMap = () =>
      new Map([...this.getTexts(column)].map((candidate) => [foldCase(candidate), candidate]))
    return this.foldedTextsByColumn.getOrInsertComputed(column, createFoldedMap).get(foldCase(text))
  }

  private getRulesWithTarget({ kind, column, to }: Rule): Rule[] {
    return this.rulesByTarget.getOrInsertComputed(toJson([kind, column, foldCase(to)]), () => [])
  }

  /** An original name remains reserved even if another rule renames it, because that rule may also be rejected. */
  private findNameCollision(rule: Rule): string | undefined {
    const { intent, column, from, to } = rule
    const existingTexts = this.getTexts(column)
    if (!existingTexts.has(from) || from === to) return undefined
    const original = existingTexts.has(to) ? to : this.findIgnoringCase(column, to)
    if (original !== undefined && original !== from) return original
    return this.getRulesWithTarget(rule).find(
      (other) =>
        other.from !== from && existingTexts.has(other.from) && (!other.intent || other.intent === intent),
    )?.from
  }

  /** Returns the other column or value to which a phrase rule would redirect a reference, if any. */
  private findRedirectTarget({ from, to }: Rule): string | undefined {
    for (const column of [undefined, ...this.view.columnNames]) {
      const referencedText = this.findIgnoringCase(column, from)
      if (referencedText === undefined) continue
      const renameRules = this.getRulesWithTarget({
        kind: column === undefined ? 'columns' : 'values',
        column,
        from,
        to,
      })
      const other = this.findIgnoringCase(column, to) ?? renameRules[0]?.from
      if (other !== undefined && other !== referencedText) return other
    }
  }

  private validateLocaleRule({ from, to }: Rule): Violation {
    if (to === 'text') return undefined
    if (!localeValidator.test(to))
      return ['MALFORMED', `${toJson(to)} is neither "text" nor a locale such as "de-DE".`]
    const parseNumber = (text: string, locale: string | undefined) => {
      const { kind, value } = readValue(text, locale)
      return kind === 'number' ? value : undefined
    }
    const defaultLocale = this.locale ?? 'en'
    const texts = [...this.getTexts(from)]
    const changedTexts = texts.filter(
      (text) => ![undefined, parseNumber(text, to)].includes(parseNumber(text, defaultLocale)),
    )
    if (changedTexts.length === 0) return undefined
    // 1.250 may be reinterpreted only if a cell such as 7,5 confirms that the table uses that locale.
    const confirmsLocale = (text: string) =>
      parseNumber(text, defaultLocale) === undefined && parseNumber(text, to) !== undefined
    const isLocaleConfirmed = !this.locale && this.view.rows.some((row) => row.some(confirmsLocale))
    const text =
      changedTexts.find((candidate) => parseNumber(candidate, to) === undefined) ??
      (isLocaleConfirmed ? undefined : changedTexts[0])
    if (text === undefined) return undefined
    return [
      'CHANGES_NUMBER',
      `In the locale ${to}, ${toJson(text)} would no longer be ${parseNumber(text, defaultLocale)}.`,
    ]
  }

  private validateSummaryRule({ intent, to }: Rule): Violation {
    if (to !== 'omit') return undefined
    const { view, rules } = this
    const omitsAllRows = this.omitsAllRowsByIntent.getOrInsertComputed(intent ?? '', () => {
      const omitRules = rules.filter((rule) => rule.kind === 'summaryRows' && rule.to === 'omit')
      const omittedLabels = new Set(
        omitRules.filter((rule) => !rule.intent || rule.intent === intent).map(({ from }) => from),
      )
      const roles = analyzeRows(view.grid).roles.slice(view.grid.headerRows)
      return view.rows.every(
        (_, y) => getRowLabels(view, y).some((label) => omittedLabels.has(label)) || roles[y] !== 'data',
      )
    })
    if (omitsAllRows) return ['NO_ROWS_LEFT', 'Every row would be omitted as a summary row.']
  }
}
