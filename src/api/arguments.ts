// Argument validation that several public functions share.

import { type ReadOptions, type ReadSettings, resolveReadOptions } from '../formats/html/options'
import { checkInput, LIMIT_OPTIONS, type LimitOptions, type Limits, resolveLimits } from '../util/limits'
import { checkOptions } from '../util/validation'
import { retainHiddenClasses } from './hidden-classes'

/** Applies the defaults to `options`, and validates `input`, which error messages call `inputName`. */
export function resolveInputSettings(inputName: string, input: string, options: ReadOptions): ReadSettings {
  retainHiddenClasses()
  const settings = resolveReadOptions(options)
  checkInput(inputName, input, settings.limits)
  return settings
}

/** Validates the `options` of a function whose only option is `limits`, and returns the resolved limits. */
export function resolveLimitOptions(options: LimitOptions): Limits {
  checkOptions(options, LIMIT_OPTIONS)
  return resolveLimits(options.limits)
}
