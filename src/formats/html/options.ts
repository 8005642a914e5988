// The options of every function that reads HTML.

import { LIMIT_OPTIONS, type LimitOptions, type Limits, resolveLimits } from '../../util/limits'
import { booleanValidator, createIntegerValidator, stringValidator } from '../../util/validation'
import type { DocumentStyles } from './css/document-styles'
import type { SourceTrees } from './reader/source-tree'

export interface ReadOptions extends LimitOptions {
  /** Keeps link targets. */
  links?: boolean
  /** Keeps bold and italic. */
  emphasis?: boolean
  /** The number of header rows. Overrides header inference, except in nested tables. */
  headerRows?: number
  /** The text of an external style sheet. It applies before the document's own `<style>` elements. */
  css?: string
}

export interface ReadSettings {
  links: boolean
  emphasis: boolean
  headerRows: number | undefined
  css?: string | undefined
  limits: Limits
  /** If this key exists, a reader applies its value instead of finding the sheets in its own source. */
  styles?: DocumentStyles | undefined
  /** If set, it receives the source tree of each table that is read. */
  sources?: SourceTrees
}

export const READ_OPTIONS = {
  links: booleanValidator,
  emphasis: booleanValidator,
  headerRows: createIntegerValidator(0),
  css: stringValidator,
  ...LIMIT_OPTIONS,
}

export function resolveReadOptions(options: ReadOptions): ReadSettings {
  const { links = false, emphasis = false, headerRows, css, limits } = options
  return { links, emphasis, headerRows, css, limits: resolveLimits(limits) }
}
