// Custom properties, and the substitution of `var()`. Values are resolved on demand, so a definition that no property
// of ours refers to is never evaluated.
// https://www.w3.org/TR/css-variables-1/

import { findDelimiter, removeComments, splitImportance } from './syntax'

/** `undefined` if the property is not defined, and `null` if it cannot be evaluated. */
type VariableValue = string | null | undefined

/** A value is `null` if a rule that cannot be evaluated may set it. */
export type Definitions = ReadonlyMap<string, string | null>

export interface CustomDeclaration {
  name: string
  value: string
  isImportant: boolean
}

/** Each reference can double a value, and each adds to the call stack. Beyond these limits, a value is unknown. */
const MAX_VALUE_LENGTH = 2000
const MAX_REFERENCE_DEPTH = 32
const CUSTOM_NAME = /[\t\n\f\r ]*(--[^\t\n\f\r :;]*)[\t\n\f\r ]*:/y
const REFERENCE_OR_STRING = /"[^"]*"|'[^']*'|(?<![\w-])var\(/gi

/** Whether `text` has `var(--`. The search starts at the parenthesis, which is the rarest of its characters. */
export function hasVariableReference(text: string): boolean {
  for (let offset = text.indexOf('(--'); offset >= 0; offset = text.indexOf('(--', offset + 1))
    if (text.slice(offset - 'var'.length, offset).toLowerCase() === 'var') return true
  return false
}

export function parseCustomDeclarations(text: string): CustomDeclaration[] {
  const css = removeComments(text)
  const declarations: CustomDeclaration[] = []
  for (let start = 0, end = 0; start < css.length; start = end + 1) {
    end = findDelimiter(css, start, ';')
    CUSTOM_NAME.lastIndex = start
    const match = CUSTOM_NAME.exec(css)
    const parts = match && splitImportance(css.slice(start + match[0].length, end))
    if (parts) declarations.push({ name: match[1]!, ...parts })
  }
  return declarations
}

/** The custom properties of the elements that have the same definitions, on themselves and on their ancestors. */
export class Variables {
  private readonly values = new Map<string, VariableValue>()

  constructor(
    private readonly definitions: Definitions,
    private readonly parent: Variables | undefined,
    /** The names in `@property` rules, which may not inherit and may have an initial value. */
    private readonly registeredNames: ReadonlySet<string>,
    /** If so, no descendant shares this object, and its own definitions of registered names apply. */
    private readonly isPseudoElement: boolean,
  ) {}

  /** Returns `text` with each `var()` replaced. */
  substitute(text: string, depth = 0): VariableValue {
    if (depth > MAX_REFERENCE_DEPTH || text.length > MAX_VALUE_LENGTH) return null
    let result = ''
    let copiedEnd = 0
    for (const { 0: token, index } of text.matchAll(REFERENCE_OR_STRING)) {
      if (index < copiedEnd || !token.endsWith('(')) continue
      const nameStart = index + token.length
      const end = findDelimiter(text, nameStart, ')')
      const nameEnd = Math.min(findDelimiter(text, nameStart, ','), end)
      let value = this.getValue(text.slice(nameStart, nameEnd).trim(), depth + 1)
      if (value === undefined && nameEnd < end)
        value = this.substitute(text.slice(nameEnd + 1, end), depth + 1)
      if (typeof value !== 'string') return value
      // The spaces keep adjacent tokens apart.
      result += `${text.slice(copiedEnd, index)} ${value} `
      if (result.length > MAX_VALUE_LENGTH) return null
      copiedEnd = end + 1
    }
    return (result + text.slice(copiedEnd)).trim()
  }

  private getValue(name: string, depth: number): VariableValue {
    const isRegistered = this.registeredNames.has(name)
    let owner: Variables | undefined = this
    while (owner !== undefined && !owner.definesValue(name)) owner = owner.parent
    if (isRegistered && !(owner === this && this.isPseudoElement)) return null
    return owner?.evaluateDefinition(name, depth)
  }

  private definesValue(name: string): boolean {
    const definition = this.definitions.get(name)
    return (
      definition === null || (definition !== undefined && !/^(?:inherit|unset|revert)$/i.test(definition))
    )
  }

  private evaluateDefinition(name: string, depth: number): VariableValue {
    const { values } = this
    if (!values.has(name)) {
      const definition = this.definitions.get(name)!
      // A cyclic reference finds this value.
      values.set(name, null)
      if (definition !== null && !/^revert-layer$/i.test(definition))
        values.set(name, /^initial$/i.test(definition) ? undefined : this.substitute(definition, depth))
    }
    return values.get(name)
  }
}
