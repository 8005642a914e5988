// Retains one instance of each short-lived prose class, for the reason given in api/hidden-classes.ts.

import { resolveReadOptions } from '../formats/html/options'
import { NO_ATTRIBUTES } from '../formats/html/parser/attributes'
import { ELEMENTS } from '../formats/html/parser/elements'
import { ElementContext } from '../formats/html/reader/element-context'
import { Frame } from './html/frame'
import { List } from './html/list'
import { ProseReader } from './html/prose-reader'
import { BlockSerializer } from './html/serializer'
import { InlineSerializer } from './inline'
import { ProseSample } from './prose-syntax'

const retainedInstances: object[] = []

export function retainProseClasses(): void {
  if (retainedInstances.length > 0) return
  const frame = new Frame(undefined, new ElementContext(undefined))
  // The first fraction in a numeric field replaces the hidden class.
  frame.fontSize = 0.5
  retainedInstances.push(
    frame,
    new BlockSerializer(),
    new InlineSerializer(false),
    new List(ELEMENTS.get('ul')!, NO_ATTRIBUTES),
    new ProseReader('', { ...resolveReadOptions({}), images: false }),
    new ProseSample(),
  )
}
