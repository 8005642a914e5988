// Parses the text that a language model returned.

const OPENING_TAG = '<think>'
const CLOSING_TAG = '</think>'
const CLOSING_TAG_LINE = /^[ \t]*<\/think>/m
/** A closing tag that is not quoted, as it is in an answer about the tag itself. */
const UNQUOTED_CLOSING_TAG = /(?<![`"'])<\/think>|<\/think>(?![`"'])/

/**
 * Removes the reasoning before the answer. Its closing tag may be missing if the reply was truncated, and its opening
 * tag if the chat template put that tag in the prompt.
 */
export function stripReasoning(reply: string): string {
  const text = reply.trim()
  if (text.startsWith(OPENING_TAG)) return text.replace(/^(?:<think>.*?(?:<\/think>|$)\s*)+/s, '')
  const match = CLOSING_TAG_LINE.exec(text) ?? UNQUOTED_CLOSING_TAG.exec(text)
  if (!match) return text
  const end = text.indexOf(CLOSING_TAG, match.index) + CLOSING_TAG.length
  // A pair of tags inside a line, or a tag inside a JSON string, is content.
  const isContent =
    !CLOSING_TAG_LINE.test(text) &&
    (text.slice(0, end).includes(OPENING_TAG) ||
      (/^\{.*\}$/s.test(text) && extractJsonObject(text) !== undefined))
  return isContent ? text : text.slice(end).trim()
}

/**
 * Parses the text between the first `{` and the last `}` of `reply`, which ignores surrounding prose and code
 * fences. Returns `undefined` if that text is not a valid JSON object.
 */
export function extractJsonObject(reply: string): object | undefined {
  try {
    return JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1))
  } catch {
    return undefined
  }
}
