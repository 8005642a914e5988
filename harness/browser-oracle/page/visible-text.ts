// Runs in the page. `innerText` returns the text that the browser renders, but omits images, form controls, list
// markers, blank lines and text formatting. These functions encode them as text before it is read.

import { ANY_SYMBOL, type RenderedGraphics } from '../rendered-table'

/** The delimiters are Unicode noncharacters, which do not occur in real text. */
const [MARK_START, MARK_NAME_END, MARK_END] = ['\ufdd0', '\ufdd1', '\ufdd2']
const [LINE_END, PRESERVED_SPACE, PRESERVED_TAB] = ['\ufdd3', '\ufdd4', '\ufdd5']
/** One for each enclosing list, before `LIST_DEPTH_END`. */
const [LIST_LEVEL, LIST_DEPTH_END] = ['\ufdd7', '\ufdd8']
const LIST_DEPTHS = new RegExp(`${LIST_LEVEL}*${LIST_DEPTH_END}`, 'g')
const ZERO_WIDTH_CHARACTERS = /[\xad\u200b-\u200d\u2060\ufeff]/g
/**
 * Matches adjacent words with the same marks and no space between them, since text node boundaries are invisible.
 */
const MARKED_RUN = new RegExp(
  `${MARK_START}(.*?)${MARK_NAME_END}.*?${MARK_END}(?:${MARK_START}\\1${MARK_NAME_END}.*?${MARK_END})*`,
  'g',
)

/** The intended rendering of JATS tags and prefixed MathML, which browsers do not support. */
export const EXTENSION_STYLES = String.raw`
  * { text-transform: none !important }
  list, list-item, disp-formula, def-item { display: block }
  mml\:msub > :nth-child(2), mml\:msubsup > :nth-child(2) { vertical-align: sub }
  mml\:msup > :nth-child(2), mml\:msubsup > :nth-child(3) { vertical-align: super }
  annotation, mml\:annotation { display: none }`

export function findGraphics(cell: Element): RenderedGraphics {
  const elements = [cell, ...cell.querySelectorAll('*')].filter((element) => element.checkVisibility())
  const styles = elements.map((element) => getComputedStyle(element))
  return {
    hasPicture:
      elements.some((element) => element.matches('img:not([alt=""]), svg, i[class], span[class]')) ||
      styles.some(({ backgroundImage }) => backgroundImage !== 'none'),
    hasColor: styles.some(({ backgroundColor }) => backgroundColor !== 'rgba(0, 0, 0, 0)'),
    names: elements.slice(1).flatMap((element) => getAccessibleName(element) || []),
  }
}

const getAccessibleName = (element: Element): string =>
  element.ariaLabel || element.getAttribute('title') || ''

/** Replaces the rendered non-text content under `root` with text. */
export function encodeObjects(root: HTMLElement): void {
  for (const element of root.querySelectorAll('break')) element.before(document.createElement('br'))
  const objects = [
    ...root.querySelectorAll<HTMLElement>('img, input, select, textarea, svg[aria-label], i:empty'),
  ]
    .filter((element) => element.closest('table') && element.checkVisibility({ visibilityProperty: true }))
    .map((element) => [element, createTextReplacement(element)] as const)
  for (const [element, replacement] of objects) element.replaceWith(replacement)

  // MathML renders no whitespace between its elements.
  for (const element of root.querySelectorAll('mml\\:math, mml\\:math :has(*)')) {
    for (const node of [...element.childNodes])
      if (node instanceof Text && node.data.trim() === '') node.remove()
  }
  for (const element of root.querySelectorAll('q')) {
    element.prepend('“')
    element.append('”')
  }
  for (const element of [...root.querySelectorAll<HTMLElement>('td *, th *, caption *')].filter(
    isFloatOrFlexRowItem,
  )) {
    element.style.cssText += ';float:none;display:inline'
    if (getComputedStyle(element).display !== 'inline') element.parentElement!.style.display = 'block'
    element.before(' ')
    element.after(' ')
  }
}

/** Encodes marks, preserved whitespace and line breaks in the text nodes under `root`. */
export function encodeText(root: HTMLElement): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const edits: [Text, string | undefined][] = []
  while (walker.nextNode()) {
    const node = walker.currentNode as Text
    if (!node.parentElement!.closest('table') || node.parentElement!.matches('style')) continue
    const isInvisible = getComputedStyle(node.parentElement!).visibility !== 'visible'
    edits.push([node, isInvisible && node.data.trim() !== '' ? undefined : encodeTextNode(node)])
  }
  for (const [node, text] of edits) {
    if (text === undefined) node.before(createSpacer())
    else if (node.data !== text) node.data = text
  }
  for (const element of root.querySelectorAll('br')) element.before(LINE_END)
}

/** `innerText` puts floats and flex row items on separate lines, although they render beside their siblings. */
function isFloatOrFlexRowItem(element: HTMLElement): boolean {
  if (element.matches('table, table > *, tr, td, th') || !element.checkVisibility()) return false
  const { display, flexDirection } = getComputedStyle(element.parentElement!)
  return getComputedStyle(element).float !== 'none' || (display.endsWith('flex') && flexDirection === 'row')
}

/** An image or form control has its own box, so its text is separated from adjacent words by spaces. */
function createTextReplacement(element: HTMLElement): HTMLElement {
  const span = document.createElement('span')
  const text = getReplacementText(element)
  span.style.cssText = 'display:inline!important;float:none!important'
  if (text.trim() !== '') span.textContent = ` ${text} `
  if (element instanceof HTMLTextAreaElement) span.style.whiteSpace = 'pre-line'
  // A float has the computed display `block`, but renders beside its siblings.
  const { display, float } = getComputedStyle(element)
  if (display === 'block' && float === 'none') span.style.cssText = 'display:block!important'
  return span
}

/** Invisible text still occupies space. */
function createSpacer(): HTMLElement {
  const span = document.createElement('span')
  span.textContent = '\u00a0'
  span.style.visibility = 'visible'
  return span
}

function getReplacementText(element: HTMLElement): string {
  if (element instanceof HTMLImageElement)
    return element.hasAttribute('alt') ? element.alt : getAccessibleName(element)
  if (element.matches('svg, i')) return getAccessibleName(element)
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map(({ label }) => label).join(', ')
  const { type, value, checked, alt } = element as HTMLInputElement
  if (type === 'checkbox') return checked ? '[x]' : '[ ]'
  if (type === 'radio') return checked ? '(x)' : '( )'
  if (type === 'password') return '•'.repeat(value.length)
  return type === 'image' ? alt : value
}

function encodeTextNode({ data: source, parentElement }: Text): string {
  const { visibility, whiteSpaceCollapse, fontFamily } = getComputedStyle(parentElement!)
  if (visibility !== 'visible') return source
  let data = source.replace(ZERO_WIDTH_CHARACTERS, '')
  if (/^"?(?:symbol|wingdings|webdings)/i.test(fontFamily)) data = data.replace(/\S/gu, ANY_SYMBOL)
  const marks = getMarks(parentElement!)
  let text = marks ? data.replace(/\S+/g, `${MARK_START}${marks}${MARK_NAME_END}$&${MARK_END}`) : data
  text = text.replace(/\S/, `${LIST_LEVEL.repeat(countEnclosingLists(parentElement!))}${LIST_DEPTH_END}$&`)
  if (whiteSpaceCollapse === 'preserve' && parentElement!.closest('pre')) {
    text = text.replace(/[ \u00a0]/g, PRESERVED_SPACE).replaceAll('\t', PRESERVED_TAB)
  }
  return whiteSpaceCollapse === 'collapse' ? text : text.replaceAll('\n', `${LINE_END}\n`)
}

function countEnclosingLists(element: Element): number {
  const list = element.closest('ul, ol, menu, dir, list, td, th, caption')
  return !list || list.matches('td, th, caption') ? 0 : 1 + countEnclosingLists(list.parentElement!)
}

function getMarks(parent: Element): string {
  const scriptMarks: string[] = []
  let isStruckThrough = false
  let inCell = true
  for (let element: Element | null = parent; element; element = element.parentElement) {
    const style = getComputedStyle(element)
    isStruckThrough ||= style.textDecorationLine.includes('line-through')
    inCell &&= !element.matches('td, th, caption')
    const scriptMark = inCell && getScriptMark(element, style)
    if (scriptMark) scriptMarks.unshift(scriptMark)
  }
  return [...scriptMarks, ...(isStruckThrough ? ['del'] : [])].join(' ')
}

function getScriptMark(element: Element, style: CSSStyleDeclaration): string | undefined {
  if (element.matches('sup, sub')) return element.localName
  if (!style.display.startsWith('inline')) return undefined
  if (style.verticalAlign === 'super') return 'sup'
  if (style.verticalAlign === 'sub') return 'sub'
  const offset = style.position === 'relative' ? Number.parseFloat(style.top) : 0
  const baselineShift = (Number.parseFloat(style.verticalAlign) || 0) - offset
  return Math.abs(baselineShift) < 2 ? undefined : baselineShift > 0 ? 'sup' : 'sub'
}

/** Returns the rendered lines of `element`, with whitespace collapsed and no leading or trailing blank line. */
export function getVisibleText(element: HTMLElement): string {
  let baseListDepth = Infinity
  /** A line is indented by two spaces for each list that its first word is nested in, beyond the outermost. */
  const indentLine = (line: string): string => {
    const depths = (line.match(LIST_DEPTHS) ?? []).map((marker) => marker.length - 1)
    const [firstDepth = 0] = depths
    const level = Math.max(firstDepth - baseListDepth, 0)
    for (const depth of depths) if (depth > 0) baseListDepth = Math.min(baseListDepth, depth)
    return (
      PRESERVED_SPACE.repeat(2 * level) + line.replace(LIST_DEPTHS, '').replace(/^\s+/, level > 0 ? '' : '$&')
    )
  }
  // biome-ignore lint/performance/useDomNodeTextContent: the oracle needs the rendered text
  return element.innerText
    .split('\n')
    .filter((line) => /[^ \t]/.test(line))
    .map((line) =>
      indentLine(line)
        .replaceAll(LINE_END, '')
        .replace(/\s+/g, ' ')
        .replace(/^ /, '')
        .replaceAll(PRESERVED_SPACE, ' ')
        .replaceAll(PRESERVED_TAB, '\t')
        .replace(/[ \t]+$/, '')
        .replace(
          MARKED_RUN,
          (run, marks) =>
            `⟦${marks}:${run.replaceAll(MARK_START + marks + MARK_NAME_END, '').replaceAll(MARK_END, '')}⟧`,
        ),
    )
    .join('\n')
    .replace(/^\n+|\n+$/g, '')
}
