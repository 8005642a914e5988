// Parses selector lists strictly, because a browser drops the whole rule if one selector is invalid. css-what 8.1
// accepts invalid selectors such as `.1a`, `[a=1]` and `td >`, so with it a dropped rule would hide text.
// https://www.w3.org/TR/selectors-4/#grammar

import { Match, negateMatch, toMatch } from './match'
import {
  createAttributeTest,
  createPseudoClassTest,
  matchNever,
  matchUnknown,
  type SelectorTest,
  type Subject,
} from './simple-selectors'
import { decodeEscapes, findDelimiter, IDENTIFIER, splitList, unquote } from './syntax'

export type Combinator = ' ' | '>' | '+' | '~'

export interface CompoundSelector {
  /** The relation to the previous compound selector. The first one is a descendant of the document. */
  combinator: Combinator
  text: string
  tests: SelectorTest[]
  /** What a matching element must have. The rule index uses the most selective of these. */
  tagName: string | undefined
  id: string | undefined
  className: string | undefined
  attribute: { name: string; value: string } | undefined
}

export interface ComplexSelector {
  compounds: CompoundSelector[]
  specificity: number
}

/** Each component of a specificity has 10 bits. */
const [TYPE_SPECIFICITY, CLASS_SPECIFICITY, ID_SPECIFICITY] = [1, 2 ** 10, 2 ** 20]
const UNKNOWN_SPECIFICITY = ID_SPECIFICITY * 2 ** 8
/** An argument of `:is()` or `:not()` that is nested deeper is `Unknown`. */
const MAX_NESTING_DEPTH = 8

const TYPE_SELECTOR = new RegExp(String.raw`((?:${IDENTIFIER}|\*)?\|)?(${IDENTIFIER}|\*)`, 'y')
const PREFIXED_NAME = new RegExp(`([.#]|::?)(${IDENTIFIER})`, 'y')
const ATTRIBUTE_SELECTOR = new RegExp(
  String.raw`^((?:${IDENTIFIER}|\*)?\|)?(${IDENTIFIER})\s*(?:([~|^$*]?)=\s*(${IDENTIFIER}|"(?:[^"\\]|\\.){0,2000}"|'(?:[^'\\]|\\.){0,2000}')(?:\s*([iIsS]))?)?$`,
)
const COMBINATOR = /[\t\n\f\r ]*(?:([>+~])[\t\n\f\r ]*)?/y
const LEGACY_PSEUDO_ELEMENT = /^(?:before|after|first-line|first-letter)$/
const PSEUDO_ELEMENT = /^(?:-webkit-.*|marker|selection|placeholder|backdrop|file-selector-button)$/
const OTHER_BROWSER_PREFIX = /^-(?:moz|ms|o)-/

export function matchCompound(tests: readonly SelectorTest[], subject: Subject): Match {
  let match = Match.Always
  for (let index = 0; index < tests.length && match !== Match.Never; index++)
    match = Math.max(match, tests[index]!(subject))
  return match
}

export class SelectorParser {
  /** Whether the last list has syntax that a browser may reject. */
  mayBeInvalid = false

  constructor(private readonly isQuirksMode: boolean) {}

  /** Returns undefined if the list is invalid. */
  parseList(text: string): ComplexSelector[] | undefined {
    this.mayBeInvalid = false
    const selectors = splitList(text, ',').map((part) => this.parseComplex(part, 0))
    return selectors.every((selector) => selector !== undefined) ? selectors : undefined
  }

  private parseComplex(text: string, depth: number): ComplexSelector | undefined {
    const selector: ComplexSelector = { compounds: [], specificity: 0 }
    let combinator: Combinator = ' '
    for (let start = 0; ;) {
      const compound: CompoundSelector = {
        combinator,
        text: '',
        tests: [],
        tagName: undefined,
        id: undefined,
        className: undefined,
        attribute: undefined,
      }
      selector.compounds.push(compound)
      let end = this.parseTypeSelector(text, start, selector)
      while (end >= 0 && end < text.length && '.#:['.includes(text[end]!))
        end =
          text[end] === '['
            ? this.parseAttribute(text, end, selector)
            : this.parsePrefixed(text, end, selector, depth)
      if (end <= start) return undefined
      compound.text = text.slice(start, end)
      if (end === text.length) return selector
      COMBINATOR.lastIndex = end
      combinator = (COMBINATOR.exec(text)![1] ?? ' ') as Combinator
      start = COMBINATOR.lastIndex
      if (start === end) return undefined
    }
  }

  /** This and the next two methods add to the last compound of `selector`. They return the end offset, or -1. */
  private parseTypeSelector(text: string, start: number, selector: ComplexSelector): number {
    TYPE_SELECTOR.lastIndex = start
    const match = TYPE_SELECTOR.exec(text)
    if (!match) return start
    const compound = selector.compounds.at(-1)!
    if (match[1] !== undefined && match[1] !== '*|') this.mayBeInvalid = true
    if (match[2] !== '*') {
      const tagName = decodeEscapes(match[2]!).toLowerCase()
      compound.tagName = tagName
      compound.tests.push(({ name }) => toMatch(name === tagName))
      selector.specificity += TYPE_SPECIFICITY
    }
    return start + match[0].length
  }

  private parseAttribute(text: string, start: number, selector: ComplexSelector): number {
    const end = findDelimiter(text, start + 1, ']')
    const match = ATTRIBUTE_SELECTOR.exec(text.slice(start + 1, end).trim())
    if (!match || end === text.length) return -1
    const [, namespace, rawName, operator, rawValue = '', flag = ''] = match
    const [name, value] = [decodeEscapes(rawName!).toLowerCase(), unquote(rawValue)]
    const compound = selector.compounds.at(-1)!
    if (namespace !== undefined || flag.toLowerCase() === 's') this.mayBeInvalid = true
    if (operator === '') compound.attribute = { name, value }
    compound.tests.push(createAttributeTest(name, operator, value, flag.toLowerCase() === 'i'))
    selector.specificity += CLASS_SPECIFICITY
    return end + 1
  }

  /** Parses a class, an id, a pseudo-class or a pseudo-element. */
  private parsePrefixed(text: string, start: number, selector: ComplexSelector, depth: number): number {
    PREFIXED_NAME.lastIndex = start
    const match = PREFIXED_NAME.exec(text)
    if (!match) return -1
    const compound = selector.compounds.at(-1)!
    const [source, prefix] = match
    const isCaseSensitive = !this.isQuirksMode && (prefix === '.' || prefix === '#')
    const name = isCaseSensitive ? decodeEscapes(match[2]!) : decodeEscapes(match[2]!).toLowerCase()
    let end = start + source.length
    if (prefix === '.') {
      compound.className = name
      compound.tests.push(({ classNames }) => toMatch(classNames.has(name)))
      selector.specificity += CLASS_SPECIFICITY
    } else if (prefix === '#') {
      compound.id = name
      compound.tests.push(({ id }) => toMatch(id === name))
      selector.specificity += ID_SPECIFICITY
    } else {
      const argument = text[end] === '(' ? text.slice(end + 1, findDelimiter(text, end + 1, ')')) : undefined
      if (argument !== undefined) end += argument.length + '()'.length
      const test = OTHER_BROWSER_PREFIX.test(name)
        ? undefined
        : this.parsePseudo(prefix === '::', name, argument, selector, depth)
      if (!test || end > text.length) return -1
      compound.tests.push(test)
    }
    return end
  }

  private parsePseudo(
    hasTwoColons: boolean,
    name: string,
    argument: string | undefined,
    selector: ComplexSelector,
    depth: number,
  ): SelectorTest | undefined {
    if (hasTwoColons || LEGACY_PSEUDO_ELEMENT.test(name)) {
      this.mayBeInvalid ||= depth > 0 || !(LEGACY_PSEUDO_ELEMENT.test(name) || PSEUDO_ELEMENT.test(name))
      return matchNever
    }
    if (argument !== undefined && (name === 'is' || name === 'where' || name === 'not'))
      return this.parseLogical(name, argument, selector, depth + 1)
    const test = createPseudoClassTest(name, argument)
    // The specificity of an unevaluated argument is unknown, so it is presumed to outrank the other rules.
    const hasSelectorArgument =
      argument !== undefined && (name === 'has' || !test || argument.includes(' of '))
    selector.specificity += hasSelectorArgument ? UNKNOWN_SPECIFICITY : CLASS_SPECIFICITY
    this.mayBeInvalid ||= !test
    return test ?? matchUnknown
  }

  /** Parses `:is()`, `:where()` or `:not()`. An argument with a combinator is tested only by its last compound. */
  private parseLogical(
    name: string,
    argument: string,
    selector: ComplexSelector,
    depth: number,
  ): SelectorTest | undefined {
    if (depth > MAX_NESTING_DEPTH) {
      selector.specificity += UNKNOWN_SPECIFICITY
      return matchUnknown
    }
    const parsed = splitList(argument, ',').map((part) => this.parseComplex(part, depth))
    const alternatives = parsed.filter((alternative) => alternative !== undefined)
    // `:is()` and `:where()` ignore invalid arguments.
    if (name === 'not' && alternatives.length < parsed.length) return undefined
    const specificity =
      name === 'where'
        ? 0
        : alternatives.reduce((max, alternative) => Math.max(max, alternative.specificity), 0)
    selector.specificity += specificity
    // If the specificity is only presumed, the rule may lose even where it matches.
    const bestResult = specificity >= UNKNOWN_SPECIFICITY ? Match.Unknown : Match.Always
    if (name !== 'not' && alternatives.length === 1) {
      const compound = selector.compounds.at(-1)!
      const { tagName, id, className } = alternatives[0]!.compounds.at(-1)!
      compound.tagName ??= tagName
      compound.id ??= id
      compound.className ??= className
    }
    return (subject) => {
      let match = Match.Never
      for (const { compounds } of alternatives) {
        const bestMatch = compounds.length > 1 ? Match.Unknown : Match.Always
        match = Math.min(match, Math.max(bestMatch, matchCompound(compounds.at(-1)!.tests, subject)))
      }
      return Math.max(bestResult, name === 'not' ? negateMatch(match) : match)
    }
  }
}
