// Converts CSS lengths to pixels. Relative units assume a typical size, since readers use only the order of
// magnitude of a length and the order of offsets in a column.

import { CharCode } from '../../../util/character-codes'
import { getCharCode } from '../../../util/strings'
import { KeywordTrie } from './keywords'
import { sliceValue } from './syntax'

export const VIEWPORT_WIDTH = 1280
export const VIEWPORT_HEIGHT = 720
export const ROOT_FONT_SIZE = 16

/** The pixels per `em` and per percent, which depend on the property. */
export interface RelativeUnits {
  em: number
  percent: number
}

const TYPICAL_UNITS: RelativeUnits = { em: 14, percent: 4 }
export const FONT_UNITS: RelativeUnits = { em: ROOT_FONT_SIZE, percent: ROOT_FONT_SIZE / 100 }

/** Maps a unit to pixels. A negative entry is a multiple of `em`. */
const UNITS = new KeywordTrie(
  Object.entries({
    px: 1,
    pt: 4 / 3,
    pc: 16,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    q: 96 / 101.6,
    rem: ROOT_FONT_SIZE,
    em: -1,
    ex: -0.5,
    ch: -0.5,
    lh: -1.2,
    vw: VIEWPORT_WIDTH / 100,
    vh: VIEWPORT_HEIGHT / 100,
    vmax: VIEWPORT_WIDTH / 100,
    vmin: VIEWPORT_HEIGHT / 100,
  }),
)
const EXPONENT = /e[+-]?\d+/iy
/** A double holds an integer of this many digits exactly. */
const MAX_EXACT_DIGITS = 15
const [PERCENT_SIGN, HYPHEN, FULL_STOP, LOWER_E] = [0x25, 0x2d, 0x2e, 0x65]
/** Valid units whose size depends on the font, a container or the browser's toolbars. */
const UNSUPPORTED_UNIT = /^(?:r?(?:cap|ic)|r(?:ex|ch|lh)|(?:[dls]?v|cq)(?:[whib]|min|max))$/i
const MATH_FUNCTION = /(?:(?:-webkit-)?calc|min|max|clamp|round|mod|rem|abs|hypot|anchor(?:-size)?)\(/iy
const CALC_TOKEN = / [+-] |[*/,)]|[a-z-]*\(|[^ */,()]+/g
const MAX_CALC_LENGTH = 500

function matchesAt(pattern: RegExp, css: string, offset: number): boolean {
  pattern.lastIndex = offset
  return pattern.test(css)
}

function isDigit(code: number): boolean {
  return code >= CharCode.Digit0 && code <= CharCode.Digit9
}

/**
 * Returns a range of `css` in pixels, `null` if it is valid but cannot be evaluated, or `undefined` if it is invalid.
 * A number without a unit is in pixels, as in quirks mode.
 */
export function parseLength(
  css: string,
  start: number,
  end: number,
  units = TYPICAL_UNITS,
): number | null | undefined {
  if (start === end) return undefined
  const sign = getCharCode(css, start)
  const integerStart = sign === CharCode.Plus || sign === HYPHEN ? start + 1 : start
  let digits = 0
  let divisor = 0
  let code = CharCode.Null
  let unitStart = integerStart
  for (; unitStart < end; unitStart++) {
    code = getCharCode(css, unitStart)
    if (isDigit(code)) {
      digits = digits * 10 + (code - CharCode.Digit0)
      divisor *= 10
    } else if (
      code === FULL_STOP &&
      divisor === 0 &&
      unitStart + 1 < end &&
      isDigit(getCharCode(css, unitStart + 1))
    )
      divisor = 1
    else break
  }
  if (unitStart === integerStart) {
    return matchesAt(MATH_FUNCTION, css, start) ? evaluateMath(sliceValue(css, start, end), units) : undefined
  }
  let amount = (sign === HYPHEN ? -digits : digits) / (divisor || 1)
  const hasExponent = (code | CharCode.LowerCaseBit) === LOWER_E && matchesAt(EXPONENT, css, unitStart)
  if (hasExponent) unitStart = EXPONENT.lastIndex
  if (hasExponent || unitStart - start > MAX_EXACT_DIGITS) amount = Number(css.slice(start, unitStart))
  if (unitStart === end) return amount
  if (unitStart === end - 1 && getCharCode(css, unitStart) === PERCENT_SIGN) return amount * units.percent
  const pixels = UNITS.findEntry(css, unitStart, end)
  if (pixels === undefined) return UNSUPPORTED_UNIT.test(css.slice(unitStart, end)) ? null : undefined
  return amount * (pixels < 0 ? -pixels * units.em : pixels)
}

export function parseLengthText(text: string, units?: RelativeUnits): number | null | undefined {
  return parseLength(text, 0, text.length, units)
}

/** Whether a range of `css` is a non-zero number without a unit, which most properties reject. */
export function isUnitless(css: string, start: number, end: number): boolean {
  return end > start && isDigit(getCharCode(css, end - 1)) && Number(css.slice(start, end)) !== 0
}

/** Evaluates `calc()`, `min()`, `max()` and `clamp()`. Returns `null` for anything else. */
function evaluateMath(text: string, units: RelativeUnits): number | null {
  if (text.length > MAX_CALC_LENGTH) return null
  const tokens = text.match(CALC_TOKEN)!
  let index = 0
  const parseSum = (): number => {
    let sum = parseProduct()
    while (tokens[index] === ' + ' || tokens[index] === ' - ')
      sum += (tokens[index++] === ' + ' ? 1 : -1) * parseProduct()
    return sum
  }
  const parseProduct = (): number => {
    let product = parseOperand()
    while (tokens[index] === '*' || tokens[index] === '/')
      product = tokens[index++] === '*' ? product * parseOperand() : product / parseOperand()
    return product
  }
  const parseOperand = (): number => {
    const token = tokens[index++] ?? ''
    if (!token.endsWith('(')) return parseLengthText(token, units) ?? Number.NaN
    const operands = [parseSum()]
    while (tokens[index++] === ',') operands.push(parseSum())
    if (tokens[index - 1] !== ')') return Number.NaN
    if (token === 'min(') return Math.min(...operands)
    if (token === 'max(') return Math.max(...operands)
    if (token === 'clamp(') return Math.max(operands[0]!, Math.min(operands[1]!, operands[2]!))
    return token === '(' || token.endsWith('calc(') ? operands[0]! : Number.NaN
  }
  const pixels = parseOperand()
  return Number.isFinite(pixels) && index === tokens.length ? pixels : null
}
