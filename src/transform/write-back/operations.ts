// The edits of `applyEdits`, and their validation. They are untrusted JSON from a model, so each error says what to
// send instead.

import { TablefoldError } from '../../util/error'
import { createIntegerValidator, describeValue, isObject, type Validator } from '../../util/validation'

/** An index from 0 with header rows counted, or the row's label. */
export type Row = number | string
/** An index from 0, or the column's name as in the one-way formats. */
export type Column = number | string

export type Edit = {
  /** An index from 0 among the tables that `shrink` replaces. Optional if there is one. */
  table?: number
} & (
  | { op: 'set'; row: Row; column: Column; value: string; expected?: string }
  | { op: 'insertRow'; after: Row; values: string[] }
  | { op: 'deleteRow'; row: Row }
  | { op: 'insertColumn'; after: Column; header: string; values: string[] }
  | { op: 'deleteColumn'; column: Column }
)

const isText = (value: unknown): boolean => typeof value === 'string'
const text: Validator = { description: 'a string', test: isText }
const texts: Validator = {
  description: 'an array of strings',
  test: (value) => Array.isArray(value) && Array.from(value).every(isText),
}
const createLineValidator = (min: number): Validator => ({
  description: `a label, or an index of ${min} or more`,
  test: (value) => isText(value) || createIntegerValidator(min).test(value),
})
const [line, after] = [createLineValidator(0), createLineValidator(-1)]

const FIELDS: Record<Edit['op'], Record<string, Validator>> = {
  set: { row: line, column: line, value: text, expected: text },
  insertRow: { after, values: texts },
  deleteRow: { row: line },
  insertColumn: { after, header: text, values: texts },
  deleteColumn: { column: line },
}
const OPTIONAL_FIELDS = ['table', 'expected']

export function createEditError(editIndex: number, description: string): TablefoldError {
  return new TablefoldError('INVALID_EDIT', `edits[${editIndex}]: ${description}`)
}

export function checkEdits(edits: unknown): asserts edits is Edit[] {
  if (!Array.isArray(edits))
    throw new TablefoldError('INVALID_EDIT', `The edits must be an array, not ${describeValue(edits)}.`)
  for (const [index, edit] of edits.entries()) {
    if (!isObject(edit))
      throw createEditError(index, `an edit must be an object, not ${describeValue(edit)}.`)
    if (typeof edit.op !== 'string' || !Object.hasOwn(FIELDS, edit.op))
      throw createEditError(
        index,
        `"op" must be one of ${Object.keys(FIELDS).join(', ')}, not ${describeValue(edit.op)}.`,
      )
    const fields = { table: createIntegerValidator(0), ...FIELDS[edit.op as Edit['op']] }
    const unknownName = Object.keys(edit).find((name) => name !== 'op' && !Object.hasOwn(fields, name))
    if (unknownName !== undefined)
      throw createEditError(
        index,
        `${edit.op} has no field ${describeValue(unknownName)}. Its fields are: ${Object.keys(fields).join(', ')}.`,
      )
    for (const [name, { test, description }] of Object.entries(fields)) {
      // A model that must fill every field of a schema sends null for an optional one.
      const isOmitted = (edit[name] ?? undefined) === undefined && OPTIONAL_FIELDS.includes(name)
      if (!isOmitted && !test(edit[name]))
        throw createEditError(index, `"${name}" must be ${description}, not ${describeValue(edit[name])}.`)
    }
  }
}
