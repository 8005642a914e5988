// Linearizes MathML. The position of a child determines its meaning, which concatenated text would lose:
//
//   <msup><mn>10</mn><mn>3</mn></msup>    10^{3}, not 103
//   <mfrac><mn>1</mn><mn>2</mn></mfrac>   1/2, not 12

import { Attribute, type Attributes } from '../parser/attributes'
import type { Element } from '../parser/elements'
import type { ElementContext } from './element-context'

/** Maps an element name to the marks of its children, starting at the second child. */
const SCRIPT_MARKS = new Map<string, ('sup' | 'sub')[]>([
  ['msup', ['sup']],
  ['msub', ['sub']],
  ['mover', ['sup']],
  ['munder', ['sub']],
  ['mroot', ['sup']],
  ['msubsup', ['sub', 'sup']],
  ['munderover', ['sub', 'sup']],
  ['mmultiscripts', ['sub', 'sup', 'sub', 'sup', 'sub', 'sup']],
])

/** Whether the element is the TeX source of a MathJax formula. */
export function isTexScript(element: Element, attributes: Attributes): boolean {
  return element.name === 'script' && (attributes.getValue(Attribute.Type)?.startsWith('math/tex') ?? false)
}

export function getMathName({ element }: ElementContext): string {
  return element.name.replace('mml:', '')
}

/** Whether the element is a single number, identifier or operator, which needs no parentheses. */
function isMathToken(context: ElementContext): boolean {
  return /^m(?:[inos]|text)$/.test(getMathName(context))
}

/** Returns the text that `parent` inserts before its child at `index`, and sets the mark and `suffix` of `child`. */
export function openMathChild(child: ElementContext, parent: ElementContext, index: number): string {
  const name = getMathName(parent)
  const kind = SCRIPT_MARKS.get(name)?.[index - 1]
  if (kind) child.addMark({ kind })
  if (name === 'mfenced') return index > 0 ? ',' : ''
  if (name !== 'mfrac' && name !== 'mroot') return ''
  const operator = index === 0 ? '' : name === 'mfrac' ? '/' : '1/'
  if (isMathToken(child)) return operator
  child.suffix = ')'
  return `${operator}(`
}

/** Returns the text rendered before the content of the element, and extends its `suffix`. */
export function openMathElement(context: ElementContext, attributes: Attributes): string {
  switch (getMathName(context)) {
    case 'msqrt':
      context.suffix = `)${context.suffix}`
      return '√('
    case 'mfenced':
      context.suffix = (attributes.getValue(Attribute.Close) ?? ')') + context.suffix
      return attributes.getValue(Attribute.Open) ?? '('
    case 'mfrac':
      // Without surrounding spaces, 1½ would become 11/2.
      context.suffix = ` ${context.suffix}`
      return ' '
    default:
      return ''
  }
}
