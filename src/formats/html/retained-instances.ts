// Instances of the short-lived classes of the parsers and the cascade, which keep their V8 hidden classes alive.

import { DEFAULT_LIMITS } from '../../util/limits'
import { AncestorTracker } from './css/ancestor-tracker'
import { DocumentStyles } from './css/document-styles'
import { RuleIndex } from './css/rule-index'
import { CacheNode } from './css/style-resolver'
import { resolveReadOptions } from './options'
import { Attribute, AttributeValue, TagSource } from './parser/attributes'
import { DocumentParser } from './parser/document-parser'
import { CellColors } from './reader/cell-colors'
import { GridBuilder } from './reader/grid-builder'

export function createParserInstances(): object[] {
  const styles = new DocumentStyles('', new RuleIndex([], false), DEFAULT_LIMITS)
  const cascade = styles.createCascade(new GridBuilder(resolveReadOptions({})), 0)
  const parser = new DocumentParser('', 0, cascade)
  return [
    parser,
    new AncestorTracker('', styles),
    new AttributeValue(Attribute.Class, ''),
    new CacheNode(),
    new CellColors(),
    new TagSource('', 0, 0, 0, undefined),
  ]
}
