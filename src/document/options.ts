// The options shared by every function that accepts a document.

import { READ_OPTIONS, type ReadOptions } from '../formats/html/options'
import { createEnumValidator } from '../util/validation'
import { SYNTAXES, type Syntax } from './syntax'

export interface DocumentOptions extends ReadOptions {
  /** Detected if omitted. If detection is ambiguous, blocks are written to be safe in both syntaxes. */
  syntax?: Syntax
}

export const DOCUMENT_OPTIONS = { syntax: createEnumValidator(...SYNTAXES), ...READ_OPTIONS }
