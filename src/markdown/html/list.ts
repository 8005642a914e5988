// Creates the containers of list items and block quotes. Markers come from the cell reader's list counter.

import { Attribute, type Attributes } from '../../formats/html/parser/attributes'
import type { Element } from '../../formats/html/parser/elements'
import { createListCounter, type ListCounter, takeNextMarker } from '../../formats/html/reader/lists'
import type { Container } from './paragraph'

/** Each level lengthens every line in it, and Markdown parsers limit nesting. Deeper containers become siblings. */
const MAX_CONTAINER_DEPTH = 9

export function createContainer(outer: Container | undefined, list: List | undefined): Container {
  const parent = outer?.depth === MAX_CONTAINER_DEPTH ? outer.parent : outer
  return { parent, depth: (parent?.depth ?? 0) + 1, list, marker: '' }
}

export class List {
  /** The last item, which is the parent of a list that is nested without an item of its own. */
  lastItem: Container | undefined = undefined
  private readonly counter: ListCounter
  /** Defined for a reversed list that counts down from its number of items. */
  private readonly unnumberedItems: [Container, Attributes][] | undefined

  constructor(element: Element, attributes: Attributes) {
    this.counter = createListCounter(element, attributes)
    this.unnumberedItems = this.counter.step < 0 && !(attributes.mask & Attribute.Start) ? [] : undefined
  }

  addItem(outer: Container | undefined, attributes: Attributes): Container {
    const item = createContainer(outer, this)
    if (this.unnumberedItems) this.unnumberedItems.push([item, attributes])
    else item.marker = takeNextMarker(this.counter, attributes)
    this.lastItem = item
    return item
  }

  close(): void {
    if (!this.unnumberedItems) return
    this.counter.nextOrdinal = this.unnumberedItems.length
    for (const [item, attributes] of this.unnumberedItems)
      item.marker = takeNextMarker(this.counter, attributes)
  }
}
