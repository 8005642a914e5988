// The element definitions: how the HTML parser treats each element, and how its content is rendered.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
// https://html.spec.whatwg.org/multipage/rendering.html

import type { MarkKind } from '../../../model/value'

/** The predicates below depend on the order of the members. */
export enum Parsing {
  Generic,
  /** An active formatting element: the parser reopens it after another tag closes it. */
  Formatting,
  Void,
  /** Closes an open paragraph, as do the following members through `Table`. */
  Block,
  Paragraph,
  Heading,
  ListItem,
  HorizontalRule,
  Table,
  /** Its content is text up to its end tag. */
  RawText,
  Foreign,
  /** Has special parsing rules. The fast parser accepts only the uses that `findParentDepth` lists. */
  Unsupported,
  Caption,
  ColumnGroup,
  Column,
  RowGroup,
  Row,
  Cell,
}

/** The predicates below depend on the order of the members. */
export enum Role {
  Inline,
  Block,
  Hidden,
  /** Inline, but separated from its siblings by a space. */
  InlineSeparated,
  LineBreak,
  Image,
  List,
  ListItem,
  Quote,
  Input,
  Meter,
  Select,
  Option,
  /** Contains alternative renderings of the same content. */
  Alternatives,
  Math,
  Table,
  Caption,
  RowGroup,
  Row,
  Cell,
}

/** Whether the element is neither inline nor void: a block, a table part, or one with special parsing rules. */
export const isStructural = (parsing: Parsing): boolean => parsing >= Parsing.Block

/** Whether the element is a caption, column group, column, row group, row or cell. */
export const isTablePart = (parsing: Parsing): boolean => parsing >= Parsing.Caption

export const isRowOrCell = (parsing: Parsing): boolean => parsing >= Parsing.Row

/** Whether the table part `parent` stays open at the start tag of the table part `child`. */
export const canContainPart = (parent: Parsing, child: Parsing): boolean =>
  parent === Parsing.ColumnGroup ? child === Parsing.Column : parent < child

/** Whether `role` is `Inline` or `Block`, the only roles that the CSS `display` property overrides. */
export const isGenericRole = (role: Role): boolean => role <= Role.Block

/** Whether `role` is that of content in a cell or caption, as opposed to a table or one of its parts. */
export const isContentRole = (role: Role): boolean => role < Role.Table

/** Whether `role` is that of a caption, row group, row or cell. */
export const isTablePartRole = (role: Role): boolean => role > Role.Table

export interface Element {
  name: string
  parsing: Parsing
  role: Role
  mark: MarkKind | undefined
}

export function createUnknownElement(name: string): Element {
  return { name, parsing: Parsing.Generic, role: Role.Inline, mark: undefined }
}

export const ELEMENTS = new Map<string, Element>()

function defineElements(names: string, properties: Partial<Element>): void {
  for (const name of names.split(' ')) {
    ELEMENTS.set(name, Object.assign(ELEMENTS.get(name) ?? createUnknownElement(name), properties))
  }
}

defineElements(
  'span abbr var kbd samp cite mark ins time label o:p ix:nonfraction sc underline xref sub sup',
  {},
)
defineElements('a b big code em font i nobr s small strike strong tt u', { parsing: Parsing.Formatting })
defineElements('area base basefont bgsound br embed img input keygen link meta param source track wbr', {
  parsing: Parsing.Void,
})
defineElements(
  'address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer header ' +
    'hgroup listing main menu nav ol pre search section summary ul',
  { parsing: Parsing.Block, role: Role.Block },
)
defineElements('p', { parsing: Parsing.Paragraph, role: Role.Block })
defineElements('h1 h2 h3 h4 h5 h6', { parsing: Parsing.Heading, role: Role.Block })
defineElements('li dd dt', { parsing: Parsing.ListItem, role: Role.Block })
defineElements('hr', { parsing: Parsing.HorizontalRule, role: Role.Block })
defineElements('script style iframe noembed noframes noscript title textarea xmp', {
  parsing: Parsing.RawText,
})
defineElements('svg math', { parsing: Parsing.Foreign })
defineElements(
  'applet body button form frame frameset head html image marquee object optgroup option plaintext rb rp rt rtc ' +
    'select template',
  { parsing: Parsing.Unsupported },
)
defineElements('table', { parsing: Parsing.Table, role: Role.Table })
defineElements('caption', { parsing: Parsing.Caption, role: Role.Caption })
defineElements('colgroup', { parsing: Parsing.ColumnGroup, role: Role.Hidden })
defineElements('col', { parsing: Parsing.Column, role: Role.Hidden })
defineElements('thead tbody tfoot', { parsing: Parsing.RowGroup, role: Role.RowGroup })
defineElements('tr', { parsing: Parsing.Row, role: Role.Row })
defineElements('td th', { parsing: Parsing.Cell, role: Role.Cell })

defineElements(
  'script style iframe noembed noframes noscript title template datalist rp audio video canvas desc',
  {
    role: Role.Hidden,
  },
)
defineElements('form legend plaintext xmp', { role: Role.Block })
defineElements('button textarea svg tspan text', { role: Role.InlineSeparated })
defineElements('br', { role: Role.LineBreak })
defineElements('img', { role: Role.Image })
defineElements('ol ul menu dir', { role: Role.List })
defineElements('li', { role: Role.ListItem })
defineElements('q', { role: Role.Quote })
defineElements('input', { role: Role.Input })
defineElements('progress meter', { role: Role.Meter })
defineElements('select', { role: Role.Select })
defineElements('option', { role: Role.Option })
defineElements('sup rt', { mark: 'sup' })
defineElements('sub', { mark: 'sub' })
defineElements('s strike del', { mark: 'del' })
defineElements('b strong', { mark: 'b' })
defineElements('i em', { mark: 'i' })
defineElements('a', { mark: 'a' })

// JATS, the XML format of scientific articles. A browser would concatenate its lines and list items.
defineElements('break', { role: Role.LineBreak })
defineElements('list', { role: Role.List })
defineElements('list-item', { role: Role.ListItem })
defineElements('def-item disp-formula disp-quote', { role: Role.Block })
defineElements('alternatives', { role: Role.Alternatives })
defineElements('bold', { mark: 'b' })
defineElements('italic', { mark: 'i' })

// MathML, which has a namespace prefix in JATS.
for (const prefix of ['', 'mml:']) {
  const addPrefix = (names: string): string => names.replace(/\S+/g, (name) => prefix + name)
  defineElements(
    addPrefix(
      'math semantics mrow mstyle mpadded mi mn mo ms mtext msub msup msubsup munder mover munderover ' +
        'mmultiscripts mfrac msqrt mroot mfenced',
    ),
    { role: Role.Math },
  )
  defineElements(addPrefix('annotation annotation-xml mphantom'), { role: Role.Hidden })
  defineElements(addPrefix('mspace mtd'), { role: Role.InlineSeparated })
  defineElements(addPrefix('mtr'), { role: Role.Block })
}
