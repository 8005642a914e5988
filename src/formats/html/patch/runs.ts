// Finds the runs of a cell: the stretches of text that have a link, an image or a style that the rest lacks. A run is
// what a placeholder stands for, and what an edit must not straddle.

import type { MarkKind } from '../../../model/value'
import type { SourceToken } from './cell-source'
import { isSamePath, type Path, type Wrapper } from './leaves'
import { readAttributes } from './tags'
import { isLineBreak, isWhitespace } from './tokens'

/** A range of token indexes. `end` is exclusive. */
export interface TokenSpan {
  start: number
  end: number
}

export interface Run extends TokenSpan {
  /** The elements that cover the run but not the whole cell. Empty for a run that is only an image or a control. */
  wrappers: Path
}

const EMPHASIS =
  /^(?:b|strong|bold|i|em|italic|u|underline|ins|mark|code|kbd|samp|tt|var|abbr|dfn|cite|label|button)$/
const VISIBLE_DECLARATION =
  /(?<![\w-])(?:color|background(?:-color)?|font-weight|font-style|text-decoration)\s*:[^;]*/gi

export const isLink = ({ name }: Wrapper): boolean => name === 'a'

/** Whether losing the text of `wrapper` is an error. A `span` often only repeats the font of its neighbours. */
export function isProtected({ name, startTag }: Wrapper): boolean {
  return name === 'a' ? readAttributes(startTag).has('href') : EMPHASIS.test(name)
}

/** Returns a key that is equal for elements with the same visible style, or `''` for one with none. */
function getStyleKey(wrapper: Wrapper, includesSpans: boolean): string {
  if (wrapper.isBlock || !(includesSpans || isProtected(wrapper))) return ''
  const attributes = readAttributes(wrapper.startTag)
  if (attributes.has('href')) return wrapper.startTag
  if (wrapper.marks.some(({ kind }) => kind !== 'b' && kind !== 'i')) return ''
  const style = [
    attributes.get('class'),
    attributes.get('color'),
    ...(attributes.get('style')?.match(VISIBLE_DECLARATION) ?? []),
  ].join('')
  return style !== '' || isProtected(wrapper) ? `${wrapper.name} ${style}` : ''
}

/**
 * An element that adds one of `notatedKinds` forms no run, because the text already shows it. With `isKey`, the
 * first words of the cell form its only run, even if they have no element of their own.
 */
export function findRuns(
  tokens: SourceToken[],
  notatedKinds: ReadonlySet<MarkKind>,
  includesSpans: boolean,
  isKey = false,
): Run[] {
  if (!isKey && tokens.every(({ path, atom }) => path.length === 0 && !atom)) return []
  const words = tokens.filter((token) => !isWhitespace(token) && !token.isGenerated)
  const styleKeys = new Map<Wrapper, string>()
  const coveredCounts = new Map<string | Wrapper, number>()
  for (const { path } of words) {
    const keys = path.map((wrapper) =>
      styleKeys.getOrInsertComputed(wrapper, () =>
        wrapper.marks.some(({ kind }) => notatedKinds.has(kind) && (kind === 'a' || !isLink(wrapper)))
          ? ''
          : getStyleKey(wrapper, includesSpans),
      ),
    )
    for (const key of new Set([...keys, ...path.filter(isLink)]))
      coveredCounts.set(key, (coveredCounts.get(key) ?? 0) + 1)
  }
  const isPartial = (wrapper: Wrapper): boolean => {
    const key = styleKeys.get(wrapper)!
    if (isKey && isLink(wrapper)) return key !== ''
    return key !== '' && coveredCounts.get(isLink(wrapper) ? wrapper : key)! < words.length
  }
  const isOneAtom = words.every(({ atom }) => atom === words[0]!.atom)

  const runs: Run[] = []
  let openRun: Run | undefined
  tokens.forEach((token, index) => {
    if (isWhitespace(token) && !isLineBreak(token)) return
    const isWord = !isWhitespace(token) && !token.isGenerated && !token.table
    const wrappers = isWord ? token.path.filter(isPartial) : []
    if (isKey ? !isWord : wrappers.length === 0 && (!token.atom || isOneAtom)) openRun = undefined
    else if (openRun && isSamePath(openRun.wrappers, wrappers) && tokens[openRun.start]!.atom === token.atom)
      openRun.end = index + 1
    else {
      openRun = { start: index, end: index + 1, wrappers }
      runs.push(openRun)
    }
  })
  return isKey ? runs.slice(0, 1) : runs
}
