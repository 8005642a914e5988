// Locates values in JSON text. Parsing and reserializing would round large integers and turn 2.50 into 2.5.

export type Span = [start: number, end: number]

/** Yields each string, bracket, colon and comma: its first character and its span. */
function* scanTokens(json: string): Generator<[token: string, span: Span]> {
  const tokenPattern = /["{}[\]:,]/g
  for (let match = tokenPattern.exec(json); match; match = tokenPattern.exec(json)) {
    if (match[0] === '"') tokenPattern.lastIndex = findStringEnd(json, match.index)
    yield [match[0], [match.index, tokenPattern.lastIndex]]
  }
}

function findStringEnd(json: string, start: number): number {
  for (
    let quoteOffset = json.indexOf('"', start + 1);
    quoteOffset !== -1;
    quoteOffset = json.indexOf('"', quoteOffset + 1)
  ) {
    let backslashCount = 0
    while (json[quoteOffset - 1 - backslashCount] === '\\') backslashCount++
    if (backslashCount % 2 === 0) return quoteOffset + 1
  }
  return json.length
}

/** Returns the span of the string at top-level `key` in a valid JSON object. Of duplicate keys, uses the last. */
export function findJsonString(json: string, key: string): Span {
  let valueSpan: Span = [0, 0]
  let keySpan: Span = [0, 0]
  let depth = 0
  let previousToken = ''
  for (const [token, span] of scanTokens(json)) {
    if (token === '{' || token === '[') depth++
    else if (token === '}' || token === ']') depth--
    else if (token === '"' && depth === 1) {
      if (previousToken !== ':') keySpan = span
      else if (JSON.parse(json.slice(...keySpan)) === key) valueSpan = span
    }
    previousToken = token
  }
  return valueSpan
}

/** Splits concatenated objects, or one array of objects, into their texts. Returns undefined for any other `json`. */
export function splitJsonObjects(json: string): string[] | undefined {
  const objects: string[] = []
  let skeleton = ''
  let depth = 0
  let offset = 0
  for (const [token, [start, end]] of scanTokens(json)) {
    if (token === '{' && depth++ === 0) {
      skeleton += `${json.slice(offset, start)}{`
      offset = start
    } else if (token === '}' && --depth === 0) {
      skeleton += '}'
      objects.push(json.slice(offset, end))
      offset = end
    }
  }
  skeleton = (skeleton + json.slice(offset)).replace(/\s/g, '')
  const emptyObjects = objects.map(() => '{}')
  return objects.length > 0 && [emptyObjects.join(''), `[${emptyObjects}]`].includes(skeleton)
    ? objects
    : undefined
}
