// The `filter` option of a search, which restricts it to tables with certain details.

import { checkArgument, functionValidator, isObject, type Validator } from '../util/validation'
import type { IndexEntry, TableDetails } from './entry'

export type TableFilter =
  | ((table: TableDetails & { id: string }) => unknown)
  | Record<string, string | number | boolean | null | undefined>

export const filterValidator: Validator = {
  description: 'a function, or an object of strings, numbers and booleans',
  test: (filter: unknown) =>
    functionValidator.test(filter) ||
    (isObject(filter) && Object.values(filter).every((value) => Object(value) !== value)),
}

export function createEntryPredicate(filter: TableFilter | undefined): (entry: IndexEntry) => boolean {
  if (!filter) return () => true
  if (typeof filter !== 'function') {
    const requiredValues = Object.entries(filter).filter(([, value]) => value !== undefined)
    return ({ id, details }) =>
      requiredValues.every(([key, value]) => (key === 'id' ? id : details[key]) === value)
  }
  return ({ id, details }) => {
    const result = filter({ ...details, id })
    // A promise is truthy, so an async `filter` would match every table.
    checkArgument('The return value of "filter"', result, {
      description: 'true or false',
      test: (value) => !(value instanceof Promise),
    })
    return Boolean(result)
  }
}
