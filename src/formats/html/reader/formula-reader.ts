// Reads each formula once, from the best of its renderings: MathML, a TeX script, or the HTML of KaTeX or MathJax.

import { Attribute, type Attributes } from '../parser/attributes'
import { Role } from '../parser/elements'
import type { ElementContext } from './element-context'
import { MIN_WORD_GAP } from './gaps'
import { isKatexHtml, KatexFormula } from './katex'
import { getMathName, openMathChild, openMathElement } from './math'
import type { TextWriter } from './text-writer'

/** Whether the element is the HTML rendering of a formula, or MathJax's preview of one. */
export function isFormulaRendering(attributes: Attributes): boolean {
  const className = attributes.getValue(Attribute.Class)
  return className !== undefined && /katex-html|MathJax(?!_ignore|_process)/.test(className)
}

export class FormulaReader {
  private katexFormula: KatexFormula | undefined = undefined
  /** The `writeCount` at the end of the last MathML formula. */
  private formulaWriteCount = -1
  /** The `writeCount` after the text of the innermost MathML element. */
  private mathTextWriteCount = -1
  /** The outermost open MathJax rendering. */
  private mathJaxContext: ElementContext | undefined = undefined
  /** The `writeCount` at the end of the last MathJax rendering. */
  private mathJaxWriteCount = -1
  /** Removes the text of the last MathJax rendering, whose MathML or TeX source may follow it. */
  private removeMathJaxText: (() => void) | undefined = undefined

  constructor(private readonly writer: TextWriter) {}

  get isInKatex(): boolean {
    return this.katexFormula !== undefined
  }

  /** Whether no text was written since the end of a MathML formula. */
  get isAfterFormula(): boolean {
    return this.formulaWriteCount === this.writer.builder.writeCount
  }

  reset(): void {
    this.formulaWriteCount = this.mathJaxWriteCount = -1
    this.katexFormula = this.mathJaxContext = this.removeMathJaxText = undefined
  }

  /** Returns true if the element is part of a KaTeX formula, and needs no other handling. */
  openElement(context: ElementContext, parent: ElementContext): boolean {
    const { writer } = this
    const { attributes } = context
    if (this.katexFormula !== undefined) {
      this.katexFormula.openElement(attributes)
      return true
    }
    if (parent.role === Role.Math)
      writer.writeGeneratedText(openMathChild(context, parent, parent.childCount++), context)
    if (context.role === Role.Math) {
      if (this.mathJaxContext !== undefined && getMathName(context) === 'math') this.discardMathJaxText()
      writer.writeGeneratedText(openMathElement(context, attributes), context)
    } else if (attributes.mask & Attribute.Class && isFormulaRendering(attributes)) {
      if (isKatexHtml(attributes)) this.katexFormula = new KatexFormula()
      else if (this.mathJaxContext === undefined) this.openMathJaxRendering(context)
    }
    return this.isInKatex
  }

  /** Returns true if the element is part of a KaTeX formula. */
  closeElement(context: ElementContext): boolean {
    const { writer, katexFormula } = this
    if (katexFormula !== undefined) {
      if (!katexFormula.closeElement()) return true
      this.katexFormula = undefined
      for (const { text, marks, isGap } of katexFormula.linearize(context.marks)) {
        if (isGap) writer.addGap(MIN_WORD_GAP)
        else writer.writeText(text, context, marks)
      }
      return true
    }
    if (context.role === Role.Math) {
      this.mathTextWriteCount = -1
      if (getMathName(context) === 'math') this.formulaWriteCount = writer.builder.writeCount
    } else if (context === this.mathJaxContext) {
      this.mathJaxContext = undefined
      this.mathJaxWriteCount = writer.builder.writeCount
    }
    return false
  }

  /** Returns true if `text` is part of a formula. */
  addText(text: string, context: ElementContext): boolean {
    if (this.katexFormula !== undefined) this.katexFormula.addText(text)
    else if (context.role === Role.Math) this.writeMathText(text, context)
    else if (context.role === Role.Hidden) this.writeTex(text, context)
    else return false
    return true
  }

  private openMathJaxRendering(context: ElementContext): void {
    const { builder } = this.writer
    this.mathJaxContext = context
    // A preview and the rendering after it are the same formula.
    if (this.mathJaxWriteCount !== builder.writeCount || this.removeMathJaxText === undefined)
      this.removeMathJaxText = builder.createCheckpoint()
  }

  private discardMathJaxText(): void {
    this.removeMathJaxText?.()
    this.removeMathJaxText = undefined
  }

  /** Writes the content of a TeX script, unless it is the source of the preceding MathML. */
  private writeTex(source: string, context: ElementContext): void {
    const tex = source
      .trim()
      .replace(/^(?:% )?<!\[CDATA\[|%?\]\]>$/g, '')
      .trim()
    if (tex === '') return
    if (this.isAfterFormula) {
      this.formulaWriteCount = -1
      return
    }
    if (this.mathJaxWriteCount === this.writer.builder.writeCount) this.discardMathJaxText()
    this.writer.writeText(`$${tex}$`, context)
  }

  /** Whitespace between MathML elements is not rendered. It is kept only after text of the same element. */
  private writeMathText(text: string, context: ElementContext): void {
    const { builder } = this.writer
    const { writeCount } = builder
    this.writer.writeText(
      writeCount === this.mathTextWriteCount ? text : text.replace(/^[\t\n\f\r ]+/, ''),
      context,
    )
    if (builder.writeCount > writeCount) this.mathTextWriteCount = builder.writeCount
  }
}
