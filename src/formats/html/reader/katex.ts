// Linearizes the HTML output of KaTeX, in the notation that math.ts uses for MathML. KaTeX stacks the parts of a
// fraction or a script in a `vlist`, bottom first, so its text in source order has another value: ¼ would be 41.

import type { Mark } from '../../../model/value'
import { Attribute, type Attributes } from '../parser/attributes'

interface KatexNode {
  /** Without the `katex-` prefix, which only some versions have. */
  classes: string[]
  style: string
  children: (KatexNode | string)[]
}

/** One item of a `vlist`, with the distance in em from the baseline up to it. */
interface StackItem {
  node: KatexNode
  shift: number
}

interface TextRun {
  text: string
  marks: readonly Mark[]
  /** Whether the run is the gap around a fraction, and has no text. */
  isGap?: boolean
}

/** The glyph that KaTeX draws over the following relation to negate it. */
const NEGATION_SLASH = '\ue020'
const COMBINING_ACCENTS = new Map(
  Object.entries({
    '^': 0x302,
    '~': 0x303,
    ˉ: 0x304,
    '˘': 0x306,
    '˙': 0x307,
    '¨': 0x308,
    '˚': 0x30a,
    ˇ: 0x30c,
    ˊ: 0x301,
    ˋ: 0x300,
  }),
)
const [COMBINING_OVERLINE, COMBINING_ARROW] = ['\u0305', '\u20d7']
const SINGLE_TOKEN = /^(?:[\d.,]+|.)$/u

export function isKatexHtml(attributes: Attributes): boolean {
  return attributes.getValue(Attribute.Class)?.includes('katex-html') ?? false
}

/** Collects the elements and text of one formula. */
export class KatexFormula {
  private readonly root: KatexNode = { classes: [], style: '', children: [] }
  private readonly openNodes = [this.root]

  openElement(attributes: Attributes): void {
    const classes = attributes.getValue(Attribute.Class)?.replaceAll('katex-', '').split(' ') ?? []
    const node = { classes, style: attributes.getValue(Attribute.Style) ?? '', children: [] }
    this.openNodes.at(-1)!.children.push(node)
    this.openNodes.push(node)
  }

  /** Returns true if the closed element is the formula itself. */
  closeElement(): boolean {
    return this.openNodes.pop() === this.root
  }

  addText(text: string): void {
    // KaTeX writes spaces as no-break spaces. Other whitespace comes from a source formatter.
    const content = text.replace(/[\t\n\r \u200b]+/g, '')
    if (content !== '') this.openNodes.at(-1)!.children.push(content)
  }

  /** `marks` are the marks around the formula. */
  linearize(marks: readonly Mark[]): TextRun[] {
    const writer = new FormulaWriter()
    writer.writeNode(this.root, marks)
    return writer.runs
  }
}

class FormulaWriter {
  readonly runs: TextRun[] = []
  private isNegated = false

  writeNode(node: KatexNode | string, marks: readonly Mark[]): void {
    if (typeof node === 'string') {
      this.writeGlyphs(node, marks)
      return
    }
    const { classes, style } = node
    if (/(?:^|;)\s*color:\s*transparent/.test(style)) return
    if (classes.includes('mspace') && (readLength(style, 'margin-right') > 0 || classes.includes('newline')))
      this.writeText(' ', marks)
    if (classes.includes('mfrac')) this.writeFraction(node, marks)
    else if (classes.includes('sqrt')) this.writeRoot(node, marks)
    else if (classes.includes('mtable')) this.writeMatrix(node, marks)
    else if (classes.includes('accent')) this.writeAccent(node, marks)
    else if (classes.includes('msupsub')) this.writeScripts(findStackItems(node), marks)
    else if (classes.includes('vlist-t')) this.writeStack(readStackItems(node), marks)
    else for (const child of node.children) this.writeNode(child, marks)
    if (classes.includes('llap')) this.negatePrecedingGlyph()
    if (classes.includes('overline')) this.writeText(COMBINING_OVERLINE, marks)
  }

  private writeText(text: string, marks: readonly Mark[]): void {
    this.runs.push({ text, marks })
  }

  private writeGlyphs(text: string, marks: readonly Mark[]): void {
    const { isNegated } = this
    this.isNegated = text === NEGATION_SLASH
    if (!this.isNegated) this.writeText(isNegated ? negateGlyph(text) : text, marks)
  }

  /** `\notin` draws a slash over the preceding glyph. */
  private negatePrecedingGlyph(): void {
    const { runs } = this
    const start = Math.max(runs.length - 3, 0)
    const [glyph, slash] = runs
      .slice(start)
      .filter((run) => run.text.trim() !== '')
      .slice(-2)
    if (slash?.text !== '/') return
    glyph!.text = negateGlyph(glyph!.text)
    slash.text = ''
  }

  /** Writes `node` in parentheses, unless its text matches `token`. */
  private writeOperand(node: KatexNode, marks: readonly Mark[], token = SINGLE_TOKEN): void {
    const { runs } = this
    const start = runs.push({ text: '', marks })
    this.writeNode(node, marks)
    const content = runs.slice(start)
    const isToken =
      content.every((run) => run.marks === marks) && token.test(content.map((run) => run.text).join(''))
    if (isToken) return
    runs[start - 1]!.text = '('
    this.writeText(')', marks)
  }

  private writeFraction(node: KatexNode, marks: readonly Mark[]): void {
    const items = findStackItems(node).map((item) => item.node)
    if (items.length < 3) {
      // A binomial coefficient has no fraction bar.
      this.writeList(items.reverse(), '; ', marks)
      return
    }
    // Without surrounding gaps, 1½ would become 11/2.
    this.runs.push({ text: '', marks, isGap: true })
    this.writeOperand(items.at(-1)!, marks)
    this.writeText('/', marks)
    this.writeOperand(items[0]!, marks)
    this.runs.push({ text: '', marks, isGap: true })
  }

  private writeRoot(node: KatexNode, marks: readonly Mark[]): void {
    const [radicand] = findStackItems(node)
    const [index] = findChildren(node, 'root').flatMap(findStackItems)
    if (!radicand) return
    if (index) {
      const scriptMarks: Mark[] = [...marks, { kind: 'sup' }]
      this.writeOperand(radicand.node, marks, /^\D$/u)
      this.writeText('1/', scriptMarks)
      this.writeOperand(index.node, scriptMarks)
    } else {
      this.writeText('√(', marks)
      this.writeNode(radicand.node, marks)
      this.writeText(')', marks)
    }
  }

  /** Each child of `node` is a column. The items of a row have the same shift. */
  private writeMatrix(node: KatexNode, marks: readonly Mark[]): void {
    const items = findChildren(node).flatMap(findStackItems)
    items.sort((a, b) => b.shift - a.shift)
    for (const [index, item] of items.entries()) {
      if (index > 0) this.writeText(Math.abs(item.shift - items[index - 1]!.shift) < 0.1 ? ', ' : '; ', marks)
      this.writeNode(item.node, marks)
    }
  }

  private writeAccent(node: KatexNode, marks: readonly Mark[]): void {
    const [base, accent] = findStackItems(node)
    if (base) this.writeNode(base.node, marks)
    if (accent) {
      const start = this.runs.length
      this.writeNode(accent.node, marks)
      const glyph = this.runs.splice(start)[0]?.text
      const code = COMBINING_ACCENTS.get(glyph ?? '')
      // `\vec` is an SVG in an `accent-body`. A stretched accent is an SVG without one, and has no text.
      const arrow = findChildren(accent.node, 'accent-body').length > 0 ? COMBINING_ARROW : ''
      this.writeText(code === undefined ? (glyph ?? arrow) : String.fromCharCode(code), marks)
    }
    for (const scripts of findChildren(node, 'msupsub')) this.writeNode(scripts, marks)
  }

  /** Writes the item nearest to the baseline, then the limits or labels below and above it. */
  private writeStack(items: StackItem[], marks: readonly Mark[]): void {
    const [base] = items.toSorted((a, b) => Math.abs(a.shift) - Math.abs(b.shift))
    if (base) this.writeNode(base.node, marks)
    this.writeScripts(
      items.filter((item) => item !== base),
      marks,
    )
  }

  private writeScripts(items: StackItem[], marks: readonly Mark[]): void {
    for (const { node, shift } of items) this.writeNode(node, [...marks, { kind: shift > 0 ? 'sup' : 'sub' }])
  }

  private writeList(nodes: KatexNode[], separator: string, marks: readonly Mark[]): void {
    for (const [index, node] of nodes.entries()) {
      if (index > 0) this.writeText(separator, marks)
      this.writeNode(node, marks)
    }
  }
}

const negateGlyph = (glyph: string): string => `${glyph}\u0338`.normalize()

/** Returns the child elements of `node`, optionally only those that have `className`. */
function findChildren(node: KatexNode, className?: string): KatexNode[] {
  return node.children.filter(
    (child): child is KatexNode =>
      typeof child !== 'string' && (!className || child.classes.includes(className)),
  )
}

/** Returns the items of the stack that is a child of `node`. */
function findStackItems(node: KatexNode): StackItem[] {
  return findChildren(node, 'vlist-t').flatMap(readStackItems)
}

/** An item starts with a strut, whose height is the distance from the top of the item to its baseline. */
function readStackItems(stack: KatexNode): StackItem[] {
  return findChildren(stack, 'vlist-r')
    .flatMap((row) => findChildren(row, 'vlist'))
    .flatMap((list) => findChildren(list))
    .filter((node) => node.children.length > 0)
    .map((node) => {
      const strutHeight = readLength(findChildren(node, 'pstrut')[0]?.style ?? '', 'height')
      return { node, shift: -readLength(node.style, 'top') - strutHeight }
    })
}

/** Returns the number in the declaration of `property`, or 0. KaTeX writes every length in em. */
function readLength(style: string, property: string): number {
  const declaration = style.split(';').find((text) => text.trimStart().startsWith(`${property}:`))
  return Number.parseFloat(declaration?.split(':')[1] ?? '') || 0
}
