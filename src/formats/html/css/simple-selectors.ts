// The tests of attribute selectors and pseudo-classes. One that depends on descendants or on the state of a form is
// `Unknown`.
// https://www.w3.org/TR/selectors-4/

import type { Attributes } from '../parser/attributes'
import { Match, toMatch } from './match'

/** The element that selectors are tested against. In quirks mode, `id` and `classNames` are lowercase. */
export interface Subject {
  name: string
  id: string | undefined
  classNames: ReadonlySet<string>
  attributes: Attributes
  /** From 1, among all sibling elements and among those with the same name. */
  childIndex: number
  typeIndex: number
  /** Likewise from the last sibling. Returns undefined if the later siblings are not known. */
  findIndexFromEnd: (isOfType: boolean) => number | undefined
  matchEmpty: () => Match
}

export type SelectorTest = (subject: Subject) => Match

export const matchUnknown: SelectorTest = () => Match.Unknown
export const matchNever: SelectorTest = () => Match.Never
const WHITESPACE = /[\t\n\f\r ]+/

/** https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors */
const CASE_INSENSITIVE_ATTRIBUTE =
  /^(?:v?align|axis|bgcolor|checked|clear|color|dir|disabled|face|frame|hreflang|lang|media|method|multiple|nowrap|readonly|rel|rules|scope|selected|target|type)$/

/** `operator` is the character before `=`, or undefined if the selector tests only for presence. */
export function createAttributeTest(
  name: string,
  operator: string | undefined,
  value: string,
  hasIgnoreCaseFlag: boolean,
): SelectorTest {
  const ignoresCase = hasIgnoreCaseFlag || CASE_INSENSITIVE_ATTRIBUTE.test(name)
  const expected = ignoresCase ? value.toLowerCase() : value
  return ({ attributes }) => {
    const rawValue = attributes.getValueByName(name)
    if (rawValue === undefined || operator === undefined) return toMatch(rawValue !== undefined)
    const actual = ignoresCase ? rawValue.toLowerCase() : rawValue
    if (operator === '') return toMatch(actual === expected)
    if (operator === '|') return toMatch(actual === expected || actual.startsWith(`${expected}-`))
    if (expected === '') return Match.Never
    if (operator === '~') return toMatch(actual.split(WHITESPACE).includes(expected))
    if (operator === '*') return toMatch(actual.includes(expected))
    return toMatch(operator === '^' ? actual.startsWith(expected) : actual.endsWith(expected))
  }
}

const INTERACTIVE_PSEUDO_CLASS = /^(?:hover|active|focus(?:-within|-visible)?|target|visited|popover-open)$/
const UNKNOWN_PSEUDO_CLASS =
  /^(?:has|lang|dir|scope|host|defined|enabled|disabled|required|optional|(?:in)?valid|read-(?:only|write)|open|indeterminate|placeholder-shown)$/
const POSITION_PSEUDO_CLASS = /^(first|last|only|nth|nth-last)-(child|of-type)$/
const AN_PLUS_B = /^(?:([+-]?)(\d*)n(?: ?([+-]) ?(\d+))?|([+-]?\d+))$/

/** Returns undefined unless the pseudo-class is known to be valid. `argument` is the text in its parentheses. */
export function createPseudoClassTest(name: string, argument: string | undefined): SelectorTest | undefined {
  if (UNKNOWN_PSEUDO_CLASS.test(name)) return matchUnknown
  const [, position, siblings] = POSITION_PSEUDO_CLASS.exec(name) ?? []
  if (position !== undefined) return createPositionTest(position, siblings === 'of-type', argument)
  if (argument !== undefined) return undefined
  if (INTERACTIVE_PSEUDO_CLASS.test(name)) return () => Match.OnInteraction
  if (name === 'empty') return (subject) => subject.matchEmpty()
  if (name === 'root') return (subject) => toMatch(subject.name === 'html')
  if (name === 'link' || name === 'any-link') return matchLink
  return name === 'checked' ? matchChecked : undefined
}

function createPositionTest(
  position: string,
  isOfType: boolean,
  argument: string | undefined,
): SelectorTest | undefined {
  if (position.startsWith('nth') !== (argument !== undefined)) return undefined
  const isSelected = parseNth(argument?.trim().toLowerCase() ?? '1')
  if (isSelected === undefined) return undefined
  const matchFromStart: SelectorTest = ({ childIndex, typeIndex }) =>
    toMatch(isSelected(isOfType ? typeIndex : childIndex))
  const matchFromEnd: SelectorTest = (subject) => {
    const index = subject.findIndexFromEnd(isOfType)
    return index === undefined ? Match.Unknown : toMatch(isSelected(index))
  }
  if (position !== 'only') return position.endsWith('last') ? matchFromEnd : matchFromStart
  return (subject) => (matchFromStart(subject) === Match.Never ? Match.Never : matchFromEnd(subject))
}

function matchLink({ name, attributes }: Subject): Match {
  return toMatch(name === 'a' && attributes.getValueByName('href') !== undefined)
}

function matchChecked({ name, attributes }: Subject): Match {
  if (name !== 'input') return name === 'option' ? Match.Unknown : Match.Never
  return attributes.getValueByName('checked') === undefined ? Match.OnInteraction : Match.AtRest
}

function parseNth(text: string): ((index: number) => boolean) | undefined {
  const match = AN_PLUS_B.exec(text === 'odd' ? '2n+1' : text === 'even' ? '2n' : text)
  if (!match) return undefined
  const [, stepSign, stepDigits, offsetSign = '', offsetDigits = '0', constant] = match
  const step = constant === undefined ? Number(stepSign! + (stepDigits || '1')) : 0
  const offset = Number(constant ?? offsetSign + offsetDigits)
  return (index) =>
    step === 0 ? index === offset : (index - offset) % step === 0 && (index - offset) / step >= 0
}
