// Decides whether plain text must mark a superscript or subscript. `10^{6}` and `e^{-x}` need the mark, because
// `106` and `e-x` are other values. `H2O`, `1st` and `km2` do not.

import { UnicodePattern } from '../util/unicode-pattern'

/** The number of characters before a script that `isSignificantScript` reads. */
export const SCRIPT_CONTEXT_LENGTH = 8

/** A number, possibly with a decimal separator as in `12.^{5}`, or another script that is marked. */
const NUMBER_END = new UnicodePattern(String.raw`[\p{Nd}][.,%]?$|\}$`)
/** Text that would be read as part of a preceding number. Ordinal suffixes are excluded, since they belong to it. */
const NUMBER_CONTINUATION = new UnicodePattern(String.raw`^(?!(?:st|nd|rd|th)$)[\p{L}\p{N}+\-−–±.,]`)
const OPERAND_END = new UnicodePattern(String.raw`[\p{L}\p{N})\]]$`)
/** An operator before an operand, as in `-1` or `i+1`. The charge in `Ca2+` has none. */
const EXPRESSION = new UnicodePattern(String.raw`[+\-−–±*/×=] ?[\p{L}\p{N}(]`)
/** A variable or a closing bracket, which a superscript raises to a power. */
const BASE_END = new UnicodePattern(String.raw`(?:^|[^\p{L}])[a-zA-Zα-ωΑ-Ω]{1,2}$|[)\]]$`)
const LENGTH_UNIT_END = new UnicodePattern(String.raw`(?:^|[^\p{L}])(?:[cdkmnµμ]?m|ft|in|mi|yd)$`)
const DIGIT = new UnicodePattern(String.raw`[\p{Nd}]`)
const DIGIT_START = new UnicodePattern(String.raw`^[.,]?[\p{Nd}]`)
const EXPONENT = new UnicodePattern(String.raw`^[\p{L}\p{N}.]+$`)

export function isSignificantScript(
  before: string,
  script: string,
  after: string,
  isSuperscript: boolean,
): boolean {
  if (NUMBER_END.test(before) && NUMBER_CONTINUATION.test(script)) return true
  if (after !== '' && DIGIT.test(script.slice(-1)) && DIGIT_START.test(after)) return true
  if (EXPRESSION.test(script) && OPERAND_END.test(before)) return true
  if (!isSuperscript) return before.endsWith('log')
  if (/^[23]$/.test(script) && LENGTH_UNIT_END.test(before)) return false
  return BASE_END.test(before) && EXPONENT.test(script)
}
