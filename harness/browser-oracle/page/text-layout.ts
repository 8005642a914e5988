// Runs in the page. `innerText` ignores geometry: it joins words that a margin sets apart, and includes text that
// is off screen. These functions find both from the boxes that the browser laid out.

/** In pixels. A gap narrower than `MIN_WIDE_GAP` is not a space before punctuation or a script, or after a bracket. */
const MIN_WORD_GAP = 2.5
const MIN_WIDE_GAP = 9.5
/** In pixels. Text this far to the left of its cell or above it is off screen. */
const MIN_OFF_SCREEN_DISTANCE = 900

interface TextLayout {
  /** The text nodes that follow a gap, where the source has no whitespace. */
  nodesAfterGap: Text[]
  /** The off-screen text nodes of cells that also have visible text. */
  offScreenNodes: Text[]
}

/** Only reads the layout, so that it is computed once. */
export function measureTextLayout(root: HTMLElement): TextLayout {
  const layout: TextLayout = { nodesAfterGap: [], offScreenNodes: [] }
  for (const [cell, nodes] of Map.groupBy(findTextNodes(root), getCell)) {
    if (!cell) continue
    const offScreenNodes = new Set(nodes.filter((node) => hasText(node) && isOffScreen(node, cell)))
    const visibleNodes = nodes.filter((node) => !offScreenNodes.has(node))
    const hasVisibleText = visibleNodes.some(hasText) || cell.querySelector('img[alt]:not([alt=""]), table')
    if (hasVisibleText) layout.offScreenNodes.push(...offScreenNodes)
    for (const [index, node] of visibleNodes.entries())
      if (index > 0 && hasGap(visibleNodes[index - 1]!, node)) layout.nodesAfterGap.push(node)
  }
  return layout
}

function findTextNodes(root: Element): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const nodes: Text[] = []
  while (walker.nextNode())
    if (walker.currentNode.parentElement!.checkVisibility()) nodes.push(walker.currentNode as Text)
  return nodes
}

export function selectCharacter(node: Text, offset: number): Range {
  const range = new Range()
  range.setStart(node, offset)
  range.setEnd(node, offset + 1)
  return range
}

const getCell = (node: Text): Element | null => node.parentElement!.closest('td, th, caption')
const hasText = (node: Text): boolean => /[^\s\u200b]/.test(node.data)
const measureCharacter = (node: Text, offset: number): DOMRect =>
  selectCharacter(node, offset).getBoundingClientRect()

function isOffScreen(node: Text, cell: Element): boolean {
  if (getComputedStyle(node.parentElement!).fontSize === '0px') return true
  const box = measureCharacter(node, node.data.search(/\S/))
  const cellBox = cell.getBoundingClientRect()
  const distance = Math.max(cellBox.left - box.right, cellBox.top - box.bottom)
  if (box.height > 0 && distance > MIN_OFF_SCREEN_DISTANCE) return true
  for (let element = node.parentElement!; element !== cell; element = element.parentElement!) {
    const { opacity, overflow, display, clip, clipPath } = getComputedStyle(element)
    const { width, height } = element.getBoundingClientRect()
    const isClipped = overflow !== 'visible' && display !== 'inline' && Math.min(width, height) <= 1
    if (isClipped || opacity === '0' || clipPath === 'inset(50%)' || /^rect\((?:[01]px,? ?){4}\)/.test(clip))
      return true
  }
  return false
}

function hasGap(previous: Text, next: Text): boolean {
  if (!/\S$/.test(previous.data) || !/^\S/.test(next.data) || next.parentElement!.closest('math'))
    return false
  const [left, right] = [measureCharacter(previous, previous.length - 1), measureCharacter(next, 0)]
  if (right.top >= left.bottom) return false
  // Right-to-left text continues on the left.
  const gap = Math.max(right.left - left.right, left.left - right.right)
  if (gap < MIN_WORD_GAP) return false
  if (gap >= MIN_WIDE_GAP) return true
  const opensScript = next.parentElement!.closest('sup, sub')?.contains(previous) === false
  return !opensScript && !/^[.,;:!?)\]]/.test(next.data) && !/[([]$/.test(previous.data)
}
