// All pathological cases, by name.

import { DOCUMENT_CASES } from './document-inputs'
import { TABLE_CASES } from './inputs'

export const PATHOLOGICAL_CASES = { ...TABLE_CASES, ...DOCUMENT_CASES }
