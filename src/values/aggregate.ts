// The arithmetic of every aggregate, in queries and in the adapter.

import type { NormalizedValue } from './normalize'
import { isCurrency } from './units'

export type NumericOperation = 'sum' | 'mean' | 'min' | 'max'

export type Aggregation =
  | { value: number; unit?: string; failure?: undefined }
  | { failure: 'noValues' | 'notNumbers' | 'mixedUnits' | 'tooLarge' }

/**
 * Returns the distinct units of `values`, with `undefined` for none. Financial statements put the currency symbol on
 * the first row only, so a value without a unit counts as being in a currency that other values state.
 */
export function listUnits(values: readonly { unit?: string }[]): (string | undefined)[] {
  const units = new Set<string | undefined>()
  for (const { unit } of values) units.add(unit)
  if ([...units].some((unit) => unit && isCurrency(unit))) units.delete(undefined)
  return [...units]
}

/** Aggregates the non-empty `values`, which must be numbers of one unit. */
export function aggregateValues(
  operation: NumericOperation,
  values: readonly NormalizedValue[],
): Aggregation {
  const numericValues = values.filter((value) => value.kind === 'number')
  if (values.some(({ kind }) => kind === 'text' || kind === 'date')) return { failure: 'notNumbers' }
  if (numericValues.length === 0) return { failure: 'noValues' }
  const [unit, ...otherUnits] = listUnits(numericValues)
  if (otherUnits.length > 0) return { failure: 'mixedUnits' }
  const value = aggregateNumbers(
    operation,
    numericValues.map(({ value }) => value),
  )
  if (operation === 'sum' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return { failure: 'tooLarge' }
  return { value, ...(unit && { unit }) }
}

function aggregateNumbers(operation: NumericOperation, numbers: number[]): number {
  if (operation === 'min') return numbers.reduce((a, b) => Math.min(a, b))
  if (operation === 'max') return numbers.reduce((a, b) => Math.max(a, b))
  const sum = sumExactly(numbers)
  return operation === 'sum' ? sum : Number((sum / numbers.length).toPrecision(15))
}

/** Most numbers are summed as integers, scaled by this many decimal places, which is exact up to 15 digits. */
const FIXED_POINT_PLACES = 6
const FIXED_POINT_SCALE = 10 ** FIXED_POINT_PLACES
const MAX_FIXED_POINT = 1e15

/** Sums in decimal arithmetic, so that 0.1 + 0.2 is 0.3. */
function sumExactly(numbers: number[]): number {
  const sumsByPower = new Map<number, bigint>()
  const addDigits = (digits: number | string, power: number) =>
    sumsByPower.set(power, (sumsByPower.get(power) ?? 0n) + BigInt(digits))
  let fixedPointSum = 0
  for (const number of numbers) {
    const scaled = Math.round(number * FIXED_POINT_SCALE)
    if (Math.abs(scaled) >= MAX_FIXED_POINT || scaled / FIXED_POINT_SCALE !== number)
      addDigits(...splitDecimal(number))
    else if (Number.isSafeInteger(fixedPointSum + scaled)) fixedPointSum += scaled
    else {
      addDigits(fixedPointSum, -FIXED_POINT_PLACES)
      fixedPointSum = scaled
    }
  }
  addDigits(fixedPointSum, -FIXED_POINT_PLACES)
  const minPower = Math.min(0, ...sumsByPower.keys())
  let total = 0n
  for (const [power, sum] of sumsByPower) total += sum * 10n ** BigInt(power - minPower)
  return Number(`${total}e${minPower}`)
}

/** Splits 1.25 into the digits `125` and the power -2. */
function splitDecimal(number: number): [digits: string, power: number] {
  const [mantissa = '', exponent] = number.toExponential().split('e')
  const [integerPart, fraction = ''] = mantissa.split('.')
  return [integerPart + fraction, Number(exponent) - fraction.length]
}
