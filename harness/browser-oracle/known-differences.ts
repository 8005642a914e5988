// The edge cases that render differently after a round trip, each with its cause. The tests allow no others.

export const KNOWN_DIFFERENCES: Record<string, string> = {
  'an invisible nested table':
    'A nested table with `visibility:hidden` still occupies space, and is restored as a table of empty cells.',
  'a blank line beside a nested table':
    'A nested table has its own lines, and blank lines next to it are dropped.',
  'a blank paragraph': 'A paragraph that holds only a no-break space is dropped as white space.',
  'white-space around a nested table':
    'A nested table does not inherit `white-space`, as in quirks mode. In standards mode it does.',
}

const INLINE_LIST =
  'The items of a navigation list keep their lines. A style sheet puts them on one line, with CSS `content` between them.'

/** The pages that render differently after a round trip, by corpus path. */
export const KNOWN_PAGE_DIFFERENCES: Record<string, string> = {
  'pages/chinese/zhwiki-06586406af5a4d947b537aecdc40979b-3d35.html': INLINE_LIST,
  'documents/web/readability-wikipedia-4.html': INLINE_LIST,
}
