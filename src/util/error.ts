// The library's only error class. Malformed HTML is data; only an invalid call, invalid compact text or a limit throws.

export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'NO_TABLE'
  | 'SEVERAL_TABLES'
  | 'INVALID_TABLE'
  | 'SHAPE_CHANGED'
  | 'MARKUP_LOST'
  | 'INVALID_EDIT'
  | 'LIMIT_EXCEEDED'
  | 'BUDGET_TOO_SMALL'
  | 'INVALID_INDEX'
  | 'INVALID_RULES'
  | 'INVALID_REPLY'
  | 'CALL_FAILED'

/** The location of an error. `offset` is a 0-based index into the input; the rest are 1-based, as in messages. */
export interface Position {
  offset?: number
  line?: number
  row?: number
  cell?: number
}

export interface ErrorDetails {
  position?: Position
  /** With `BUDGET_TOO_SMALL`: a sufficient `maxTokens`. */
  minTokens?: number
  /** The option that the message advises changing, such as `'maxTokens'` or `'limits.cells'`. */
  option?: string
  cause?: unknown
}

// A program may load the ESM and the CommonJS build together, so `instanceof` must accept both copies of the class.
const BRAND = Symbol.for('tablefold.error')

export class TablefoldError extends Error {
  // The CommonJS build cannot compile a field with an initial value in a subclass.
  declare readonly name: 'TablefoldError'
  declare readonly code: ErrorCode
  declare readonly position?: Position
  declare readonly minTokens?: number
  declare readonly option?: string

  constructor(code: ErrorCode, message: string, { cause, ...details }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause })
    Object.assign(this, { name: 'TablefoldError', code }, details)
    Object.defineProperty(this, BRAND, { value: true })
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value
  }
}

/** Copies `cause`, prefixing its message with `context`. `overrides` replaces the corresponding details. */
export function addErrorContext(
  context: string,
  cause: TablefoldError,
  overrides?: ErrorDetails,
): TablefoldError {
  return new TablefoldError(cause.code, `${context}: ${cause.message}`, { ...cause, ...overrides, cause })
}

/** Calls `callback`, and prefixes the message of any `TablefoldError` that it throws with `context`. */
export function runWithErrorContext<Result>(context: string, callback: () => Result): Result {
  try {
    return callback()
  } catch (error) {
    throw error instanceof TablefoldError ? addErrorContext(context, error) : error
  }
}
