// Named UTF-16 code units and character classes, for loops in which a regular expression is too slow.

/** The bundler inlines each member as a number literal. */
export enum CharCode {
  Null = 0x00,
  Tab = 0x09,
  LineFeed = 0x0a,
  FormFeed = 0x0c,
  CarriageReturn = 0x0d,
  Space = 0x20,
  ExclamationMark = 0x21,
  DoubleQuote = 0x22,
  NumberSign = 0x23,
  Ampersand = 0x26,
  SingleQuote = 0x27,
  RightParenthesis = 0x29,
  Plus = 0x2b,
  Slash = 0x2f,
  Digit0 = 0x30,
  Digit9 = 0x39,
  Colon = 0x3a,
  Semicolon = 0x3b,
  LessThan = 0x3c,
  Equals = 0x3d,
  GreaterThan = 0x3e,
  QuestionMark = 0x3f,
  LowerA = 0x61,
  LowerZ = 0x7a,
  MaxAscii = 0x7f,
  NoBreakSpace = 0xa0,
  OghamSpaceMark = 0x1680,
  EnQuad = 0x2000,
  EnSpace = 0x2002,
  EmSpace = 0x2003,
  FigureSpace = 0x2007,
  HairSpace = 0x200a,
  LineSeparator = 0x2028,
  ParagraphSeparator = 0x2029,
  NarrowNoBreakSpace = 0x202f,
  MediumMathematicalSpace = 0x205f,
  IdeographicSpace = 0x3000,
  ByteOrderMark = 0xfeff,
  /** A greater code point is encoded as a surrogate pair. */
  MaxBmp = 0xffff,
  /** `code | LowerCaseBit` converts an ASCII letter to lower case. */
  LowerCaseBit = 1 << 5,
}

/** Whether `code` matches `\s`, excluding the byte order mark, which has zero width. */
export function isSpace(code: number): boolean {
  if (code <= CharCode.Space)
    return code === CharCode.Space || (code >= CharCode.Tab && code <= CharCode.CarriageReturn)
  if (code < CharCode.OghamSpaceMark) return code === CharCode.NoBreakSpace
  if (code <= CharCode.HairSpace) return code >= CharCode.EnQuad || code === CharCode.OghamSpaceMark
  return (
    code === CharCode.LineSeparator ||
    code === CharCode.ParagraphSeparator ||
    code === CharCode.NarrowNoBreakSpace ||
    code === CharCode.MediumMathematicalSpace ||
    code === CharCode.IdeographicSpace
  )
}

export function isAsciiLetter(code: number): boolean {
  const lowerCase = code | CharCode.LowerCaseBit
  return lowerCase >= CharCode.LowerA && lowerCase <= CharCode.LowerZ
}

/** Returns a lookup table, indexed by character code, that holds 1 for each of the ASCII `characters`. */
export function createAsciiSet(characters: string): Uint8Array {
  const set = new Uint8Array(CharCode.MaxAscii + 1)
  for (const character of characters) set[character.charCodeAt(0)] = 1
  return set
}
