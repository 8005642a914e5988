// String access for hot loops over cell values. V8 has more string representations (sliced, concatenated, one-byte,
// two-byte) than an inline cache holds, so `text.length` and `text.charCodeAt` are otherwise megamorphic lookups.

/** `index` must be in range. After one call with another index, V8 no longer inlines any call. */
export function getCharCode(text: string, index: number): number {
  return String.prototype.charCodeAt.call(text, index)
}

/** `text` must not be empty. */
export function getLastCharCode(text: string): number {
  return getCharCode(text, getLength(text) - 1)
}

export function getLength(text: string): number {
  // biome-ignore lint/style/useTemplate: The optimizer reduces `+` to a type check, but a template to a call.
  return ('' + text).length
}

export function trimText(text: string): string {
  return String.prototype.trim.call(text)
}

export function sliceText(text: string, start: number, end: number): string {
  return String.prototype.substring.call(text, start, end)
}
