// The control characters that no format writes raw, because a terminal executes them.

/** Regular expression source for the C0 and C1 controls and DEL, except tab, line feed and carriage return. */
export const CONTROL_RANGES = String.raw`\0-\x08\v\f\x0e-\x1f\x7f-\x9f`
export const REPLACEMENT_CHARACTER = '\ufffd'

const CONTROL_CHARACTERS = new RegExp(String.raw`[${CONTROL_RANGES}]|\r(?!\n)`, 'g')
const CONTROL_OR_CARRIAGE_RETURN = new RegExp(String.raw`[${CONTROL_RANGES}\r]`)

/** For formats without escapes. A control that ends a line becomes a line feed, and any other becomes U+FFFD. */
export function replaceControlCharacters(text: string): string {
  if (!CONTROL_OR_CARRIAGE_RETURN.test(text)) return text
  return text.replace(CONTROL_CHARACTERS, (character) =>
    '\r\v\f'.includes(character) ? '\n' : REPLACEMENT_CHARACTER,
  )
}

/** Returns the escape sequence of one UTF-16 code unit in JSON and grid text, such as `\u001b`. */
export function toUnicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Escapes DEL and the C1 controls, which `JSON.stringify` leaves raw. */
export function escapeJsonControls(json: string): string {
  return json.replace(/[\x7f-\x9f]/g, toUnicodeEscape)
}
