// Evaluates `@media` and `@supports` conditions for a desktop screen of 1,280 by 720 pixels with default settings.
// https://www.w3.org/TR/mediaqueries-4/

import { parseDeclarations } from './declarations'
import { FONT_UNITS, isUnitless, parseLengthText, VIEWPORT_HEIGHT, VIEWPORT_WIDTH } from './lengths'
import { Match, negateMatch, toMatch } from './match'
import { findDelimiter, splitList } from './syntax'

/** A longer condition is `Unknown`. This bounds the recursion. */
const MAX_CONDITION_LENGTH = 1000
const MEDIA_QUERY = /^(?:(?:only|(not)) )?(?!not\b)([a-z][a-z-]*)(?: and (.+))?$/
const RANGE_FEATURES = new Map([
  ['width', VIEWPORT_WIDTH],
  ['device-width', VIEWPORT_WIDTH],
  ['height', VIEWPORT_HEIGHT],
  ['device-height', VIEWPORT_HEIGHT],
])
const DISCRETE_FEATURES = new Map([
  ['orientation', 'landscape'],
  ['hover', 'hover'],
  ['any-hover', 'hover'],
  ['pointer', 'fine'],
  ['any-pointer', 'fine'],
  ['prefers-color-scheme', 'light'],
  ['prefers-reduced-motion', 'no-preference'],
  ['prefers-contrast', 'no-preference'],
  ['forced-colors', 'none'],
])

function normalizeCondition(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/\)(?=and|or)/g, ') ')
}

export function evaluateMediaQueries(text: string): Match {
  if (text.length > MAX_CONDITION_LENGTH) return Match.Unknown
  const queries = normalizeCondition(text)
  return queries === '' ? Match.Always : Math.min(...splitList(queries, ',').map(evaluateMediaQuery))
}

function evaluateMediaQuery(query: string): Match {
  if (query === '') return Match.Never
  const [, negation, type, condition] = MEDIA_QUERY.exec(query) ?? []
  if (type === undefined) return evaluateCondition(query, evaluateMediaFeature)
  const match = Math.max(
    toMatch(type === 'all' || type === 'screen'),
    condition === undefined ? Match.Always : evaluateCondition(condition, evaluateMediaFeature),
  )
  return negation ? negateMatch(match) : match
}

/** Only a valid declaration of `display` or `position` is known to be supported. */
export function evaluateSupports(text: string): Match {
  if (text.length > MAX_CONDITION_LENGTH) return Match.Unknown
  return evaluateCondition(normalizeCondition(text), (declaration) =>
    /^(?:display|position) ?:/.test(declaration) && parseDeclarations(declaration).length > 0
      ? Match.Always
      : Match.Unknown,
  )
}

/** Evaluates `not`, `and`, `or` and parentheses. `evaluateTest` receives the content of the innermost parentheses. */
function evaluateCondition(text: string, evaluateTest: (test: string) => Match): Match {
  const parts = splitList(text, ' ')
  const evaluateOperand = (operand: string): Match => {
    if (!operand.startsWith('(') || findDelimiter(operand, 1, ')') !== operand.length - 1)
      return Match.Unknown
    const content = operand.slice(1, -1).trim()
    return /^(?:\(|not )/.test(content) ? evaluateCondition(content, evaluateTest) : evaluateTest(content)
  }
  if (parts[0] === 'not' && parts.length === 2) return negateMatch(evaluateOperand(parts[1]!))
  const operators = new Set(parts.filter((_, index) => index % 2 === 1))
  const matches = parts.filter((_, index) => index % 2 === 0).map(evaluateOperand)
  if (parts.length % 2 === 0 || operators.size > 1) return Match.Unknown
  if (operators.has('or')) return Math.min(...matches)
  return operators.size === 0 || operators.has('and') ? Math.max(...matches) : Match.Unknown
}

function evaluateMediaFeature(feature: string): Match {
  const [, prefix, name, value] = /^(min-|max-)?([a-z-]+) ?: ?(.+)$/.exec(feature) ?? []
  if (name === undefined) return evaluateRange(feature)
  const actualValue = prefix === undefined ? DISCRETE_FEATURES.get(name) : undefined
  if (actualValue !== undefined) return toMatch(value === actualValue)
  return evaluateRange(`${name}${prefix === 'min-' ? '>=' : prefix === 'max-' ? '<=' : '='}${value}`)
}

/** Evaluates a comparison such as `width >= 40em` or `400px < width < 700px`. */
function evaluateRange(range: string): Match {
  const parts = range.split(/([<>]=?|=)/).map((part) => part.trim())
  if (parts.length < 3 || !parts.some((part) => RANGE_FEATURES.has(part))) return Match.Unknown
  const getPixels = (operand: string): number | null | undefined =>
    RANGE_FEATURES.get(operand) ??
    (isUnitless(operand, 0, operand.length) || operand.includes('%')
      ? null
      : parseLengthText(operand, FONT_UNITS))
  let match = Match.Always
  for (let index = 1; index < parts.length; index += 2) {
    const [left, right] = [getPixels(parts[index - 1]!), getPixels(parts[index + 1]!)]
    if (typeof left !== 'number' || typeof right !== 'number') return Match.Unknown
    if (!parts[index]!.includes(left === right ? '=' : left < right ? '<' : '>')) match = Match.Never
  }
  return match
}
