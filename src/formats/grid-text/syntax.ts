// The syntax of grid text, shared by its serializer and its parser. docs/format.md specifies it.

/** One sentence that explains the grid text, for small models. */
export const legend =
  'Tables have one row a line and | between cells; < is a cell merged with the one to its left, ^ with the one above, and --- ends the header.'

export const MERGE_LEFT = '<'
export const MERGE_ABOVE = '^'
export const ABSENT_SLOT = '~'
/** A row of one empty cell, which would otherwise be a blank line. */
export const EMPTY_ROW = '""'
export const INDENT = '  '
export const TH = '!'
export const TD = '{td}'
export const CAPTION_PREFIX = 'Caption: '
export const HEADER_RULE = '---'
/** Ends a header of `td` cells. It has the same token count as `HEADER_RULE`, and models read it the same way. */
export const TD_HEADER_RULE = '----'
export const FOOTER_RULE = '==='

/** A slot marker, optionally followed by `*` and a repeat count. `*` without a count repeats to the end of the row. */
export const SLOT_FIELD = /^([<^~])(?:\*([1-9]\d*|))?$/
/** The optional prefix of a cell: its tag, then its rowspan and colspan if it overlaps another cell. */
export const CELL_PREFIX = /^(!|\{td\})?(?:\{(\d+)x(\d+)\})?/
/** Also accepts one rule per column, which models trained on Markdown tend to write. */
export const HEADER_RULE_LINE = /^(---(?:[-| ]*-)?)(?: th(\d*))?$/
/** The rule of a Markdown table with outer pipes, whose columns would all be parsed one position too far right. */
export const MARKDOWN_RULE_LINE = /^\|[ :]*(?:---|(?<=:)-)[-:| ]*\|$/
/** A code fence or table JSON after other lines, which indicates that those lines are prose and not rows. */
export const OTHER_FORMAT_LINE = /^(?:```|(?:\{\s*)?"(?:metadata|headers|body)"\s*:\s*[[{])/
export const FOOTER_RULE_LINE = /^={3,}$/
export const NESTED_TABLE_LINE = /^\[table (\d+)\]:$/

/** The start of a text that is not grid text. */
export const JSON_START = /^\s*(?:\[\s*)?\{\s*(?:["}]|$)/
export const HTML_START = /^\s*<(?:[!?]|(?:table|tr|html|head|meta|body|div|p|h[1-6])(?:[\s>]|$))/i

export const OPENING_DELIMITERS = { sup: '^{', sub: '_{', del: '~~', b: '<b>', i: '<i>', a: '[' } as const
export const CLOSING_DELIMITERS = { sup: '}', sub: '}', del: '~~', b: '</b>', i: '</i>', a: '](' } as const

/** Regular expression source for a superscript that needs no braces: `10^3`, `Paris^[2]`, `Sales^(a)`. */
export const BARE_SUPERSCRIPT = String.raw`\d+|\[\w{1,4}\]|\(\w{1,4}\)`

/** Regular expression source for what a backslash escapes. Before any other character a backslash is literal. */
export const ESCAPE_SEQUENCE = String.raw`[n\\|^_~[\]{}<!"=:\x60-]|u[\da-fA-F]{4}`

export const formatTableReference = (number: number): string => `[table ${number}]`
