// Reads the rendered content of a cell or caption from parser events.

import type { Grid } from '../../../model/grid'
import type { Value } from '../../../model/value'
import type { ReadSettings } from '../options'
import { Attribute, type Attributes } from '../parser/attributes'
import { type Element, Role } from '../parser/elements'
import { Display, NO_STYLE } from '../parser/style'
import { decodeSymbolText } from './characters'
import { getInputText, SelectOptions } from './controls'
import { type ElementContext, WhitespaceMode } from './element-context'
import { FormulaReader, isFormulaRendering } from './formula-reader'
import { measureLeftGap, measureRightGap } from './gaps'
import { createListCounter, type ListCounter, takeNextMarker } from './lists'
import { PictureReader } from './picture-reader'
import { ICON_ATTRIBUTES, isIcon } from './pictures'
import { TextWriter } from './text-writer'

/** Off-screen text that replaces a drawn fraction bar, or the gap before a fraction. Without it, digits would merge. */
const FRACTION_OPERATOR = /^[/⁄+]$/

export class CellReader {
  private readonly writer = new TextWriter()
  private readonly formulas = new FormulaReader(this.writer)
  private readonly pictures = new PictureReader(this.writer)
  private readonly lists: ListCounter[] = []
  private selectOptions: SelectOptions | undefined = undefined
  /** Reads off-screen and zero-size text, which is the value only if there is no visible text. */
  private offScreenReader: CellReader | undefined = undefined

  constructor(private readonly readsOffScreenText = false) {}

  /** The number of visible text runs and tables written. */
  get writeCount(): number {
    return this.writer.builder.writeCount
  }

  get leftOffset(): number {
    return this.writer.leftOffset
  }

  get isAllBold(): boolean {
    return this.writer.isAllBold
  }

  /** Calls `onWrite` with each run of visible text that is written. */
  observeWrites(onWrite: (words: string) => void): void {
    this.writer.builder.onWrite = onWrite
  }

  /** Returns the visible content, or else the off-screen content, and resets the reader. */
  takeValue(): Value {
    this.formulas.reset()
    this.pictures.reset()
    const offScreenValue = this.offScreenReader?.takeValue() ?? ''
    return this.writer.takeValue() || offScreenValue
  }

  /**
   * Call at the end of a cell. If it has no text, writes the names or placeholders of its pictures. Returns the
   * attributes of a colored box that is its only content.
   */
  closeCell(context: ElementContext): Attributes | undefined {
    if (this.writeCount > 0 || (this.offScreenReader?.writeCount ?? 0) > 0) return undefined
    return this.pictures.writePlaceholders(context)
  }

  /** Whether `element` is another rendering of content that was already read, or whose MathML follows. */
  isDuplicate(element: Element, mask: number, parent: ElementContext): boolean {
    if (parent.role === Role.Alternatives) return this.writeCount > parent.initialWriteCount
    if (parent.iconName !== '' && element.name === 'title')
      return (parent.attributes.mask & Attribute.AriaLabel) !== 0
    return (mask & Attribute.AriaHidden) !== 0 && (this.formulas.isAfterFormula || element.name === 'nobr')
  }

  /**
   * Fast path for the links and spans that do not affect the value. If it returns true, the element needs no
   * context, and no call of `openElement` or `closeElement`.
   */
  skipElement(
    element: Element,
    attributes: Attributes,
    parent: ElementContext,
    settings: ReadSettings,
  ): boolean {
    const { role, mark } = element
    if (role !== Role.Inline || attributes.style !== NO_STYLE || parent.hasPositionalChildren) return false
    if (mark !== undefined && (mark === 'a' ? settings.links : mark !== 'i' || settings.emphasis))
      return false
    if (this.formulas.isInKatex || parent.isTransparent || attributes.mask & Attribute.Face) return false
    if (attributes.mask & ICON_ATTRIBUTES) {
      if (isIcon(element, attributes) || isFormulaRendering(attributes)) return false
      this.pictures.addCandidate(element, attributes, parent)
    }
    return true
  }

  openElement(context: ElementContext, parent: ElementContext, attributes: Attributes): void {
    const { writer } = this
    if (context.isOffScreen && this.separatesOffScreenContent) {
      this.getOffScreenReader().openElement(context, parent, attributes)
      return
    }
    if (this.formulas.openElement(context, parent)) return
    context.initialWriteCount = this.writeCount
    this.pictures.openElement(context)
    switch (context.role) {
      case Role.Inline:
        if (attributes.style !== NO_STYLE) writer.addGap(measureLeftGap(context))
        break
      case Role.LineBreak:
        writer.addLineBreak()
        break
      case Role.Input:
        writer.writeSeparatedText(getInputText(attributes), context)
        break
      case Role.Meter:
        writer.writeSeparatedText(attributes.getValue(Attribute.Value) ?? '', context)
        context.isInvisible = true
        context.hasPlainText = false
        break
      case Role.Select:
        this.selectOptions = new SelectOptions(attributes)
        break
      case Role.Option:
        this.selectOptions?.addOption(attributes)
        break
      case Role.Quote:
        writer.writeGeneratedText('“', context)
        context.suffix = `”${context.suffix}`
        break
      case Role.List:
        // The marker of the enclosing item is on that item's level.
        writer.writeMarker()
        writer.listDepth = this.lists.push(createListCounter(context.element, attributes))
        this.writeSeparator(context)
        break
      case Role.ListItem:
        this.openListItem(context, attributes)
        break
      default:
        this.writeSeparator(context)
    }
  }

  closeElement(context: ElementContext): void {
    const { writer } = this
    if (context.isOffScreen && this.separatesOffScreenContent) {
      this.getOffScreenReader().closeElement(context)
      return
    }
    if (context.suffix !== '') writer.writeGeneratedText(context.suffix, context)
    if (this.formulas.closeElement(context)) return
    if (context.isIcon) this.pictures.closeIcon(context)
    if (context.role === Role.Inline) {
      if (context.attributes.style !== NO_STYLE) this.closeInlineBox(context)
      return
    }
    if (context.role === Role.Select) {
      const selectedText = this.selectOptions?.getSelectedText() ?? ''
      this.selectOptions = undefined
      writer.writeSeparatedText(selectedText, context)
    } else if (context.role === Role.List) {
      this.lists.pop()
      writer.listDepth = this.lists.length
    } else if (context === writer.markerContext) {
      writer.writeMarker()
    }
    this.writeSeparator(context)
  }

  addText(source: string, context: ElementContext): void {
    const { writer } = this
    // Invisible text still occupies space.
    if (context.isInvisible) writer.builder.addSpace()
    else if (context.hasOffScreenText && this.separatesOffScreenContent)
      this.addOffScreenText(source, context)
    else if (this.selectOptions !== undefined) this.selectOptions.addText(source)
    else if (!this.formulas.addText(source, context)) {
      let text = context.symbolFont === undefined ? source : decodeSymbolText(source, context.symbolFont)
      if (context.isIcon) text = this.pictures.removeGlyphs(text, context)
      if (context.whitespaceMode === WhitespaceMode.Collapsed) writer.writeText(text, context)
      else writer.writeLines(text, context)
    }
  }

  addWords(words: string, context: ElementContext): void {
    if (this.isPlainContext(context)) this.writer.writeWords(words, context, context.marks)
    else this.addText(words, context)
  }

  addWhitespace(context: ElementContext): void {
    if (!this.writer.hasLeadingSpaces && this.isPlainContext(context)) this.writer.builder.addSpace()
    else this.addText(' ', context)
  }

  addTable(table: Grid, context: ElementContext): void {
    const reader = context.isOffScreen ? this.getOffScreenReader() : this
    reader.writer.writeTable(table, context)
  }

  endLine(): void {
    this.writer.endLine()
  }

  /** The struts of a KaTeX formula are clipped, but its layout depends on them. */
  private get separatesOffScreenContent(): boolean {
    return !this.readsOffScreenText && !this.formulas.isInKatex
  }

  private getOffScreenReader(): CellReader {
    this.offScreenReader ??= new CellReader(true)
    return this.offScreenReader
  }

  private addOffScreenText(text: string, context: ElementContext): void {
    if (this.writeCount > 0 && FRACTION_OPERATOR.test(text)) this.writer.writeText(text, context)
    else if (!context.isOffScreen && text.trim() === '') this.writer.builder.addSpace()
    this.getOffScreenReader().addText(text, context)
  }

  private isPlainContext(context: ElementContext): boolean {
    return context.hasPlainText && this.selectOptions === undefined && !this.formulas.isInKatex
  }

  private closeInlineBox(context: ElementContext): void {
    const { style } = context.attributes
    const gap = measureRightGap(context, this.writeCount === context.initialWriteCount)
    this.writer.addGap(gap)
    if (this.writeCount > 0 || style.isOutOfFlow) return
    if (style.isInlineBlock && (style.backgroundColor || style.hasBackgroundImage)) this.writer.addPicture(0)
    else this.writer.addIndentation(style.marginLeft + style.paddingLeft + gap)
  }

  private writeSeparator({ role, attributes: { style } }: ElementContext): void {
    const isInline = style.display === Display.Inline
    if (role === Role.InlineSeparated || role === Role.Option) this.writer.builder.addSpace()
    else if (role === Role.Block) this.writer.endLine()
    else if (role === Role.List || role === Role.ListItem) {
      if (isInline) this.writer.builder.addSpace()
      else this.writer.endLine()
    }
  }

  private openListItem(context: ElementContext, attributes: Attributes): void {
    this.writer.writeMarker()
    this.writeSeparator(context)
    const list = this.lists.at(-1)
    if (!list || (attributes.style.display !== Display.Unset && !attributes.style.isListItem)) return
    const marker = takeNextMarker(list, attributes)
    if (marker !== '' && !context.isInvisible) this.writer.setMarker(marker, context)
  }
}
