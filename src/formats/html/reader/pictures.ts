// The text that represents an icon or a picture: its accessible name, or else a placeholder.
// https://www.w3.org/TR/html-aam-1.0/#accessible-name-and-description-computation

import { Attribute, type Attributes } from '../parser/attributes'
import { ELEMENTS, type Element, Role } from '../parser/elements'

/** An element that precedes all text of its cell. */
export interface EmptyElement {
  element: Element
  attributes: Attributes
}

/** The attributes that can make an element an icon, or name one. */
export const ICON_ATTRIBUTES = Attribute.Class | Attribute.Role | Attribute.Title | Attribute.AriaLabel

const [SVG, ITALIC] = [ELEMENTS.get('svg'), ELEMENTS.get('i')]
/** In pixels. A picture or a colored box that is at most this wide or high is a spacer or a rule. */
const MAX_RULE_THICKNESS = 5
/** In pixels. The assumed width of a picture that declares none. */
const DEFAULT_PICTURE_WIDTH = 16
/** A longer `title` is a tooltip or embedded metadata. */
const MAX_TITLE_LENGTH = 80
const PIXEL_LENGTH = /^\d+(?:\.\d+)?(?:px)?$/
const SPACER_NAME =
  /^(?:spacer|space|blank|pixel|clear|cleardot|trans|transparent|shim|empty|1x1|1px|s)(?![a-z])/i
/** A file name that describes the picture, as opposed to a serial number or a hash. */
const DESCRIPTIVE_NAME = /^(?!(?:image|img|pic|picture|photo)$)[a-z][a-z_-]{0,19}$/i
/** The class prefixes of Font Awesome, Bootstrap, Material Design, Octicons, Lucide and similar icon sets. */
const ICON_CLASS =
  /^(?:fa|bi|mdi|ti|ri|pi|icon|(?:glyph|oct|ant|el-|dash)icons?|lucide)-([a-z][a-z\d-]{0,29})$/
const ICON_MODIFIER =
  /^(?:solid|regular|light|thin|duotone|sharp|brands|fw|x?[sl]|sm|md|lg|small|large|white|inverse|spin|border|wrap(?:per)?|container|(?:w|pull|rotate|flip|stack)(?:-.*)?)$/

/** Whether the element is a picture if it has no text. */
export function isIcon(element: Element, attributes: Attributes): boolean {
  if (element === SVG || element === ITALIC || element.role === Role.Image) return true
  if (attributes.getValue(Attribute.Role) === 'img') return true
  return (attributes.mask & Attribute.AriaLabel) !== 0 && findIconClassName(attributes) !== undefined
}

/** Returns the name of an icon that is read even beside text, or '' if it has none or is decorative. */
export function getIconName(element: Element, attributes: Attributes): string {
  const alt = element.role === Role.Image ? attributes.getValue(Attribute.Alt) : undefined
  if (alt?.trim()) return alt
  if (attributes.getValue(Attribute.AriaHidden) === 'true') return ''
  return getAriaLabel(attributes) || (alt === undefined ? getTitle(attributes) : '')
}

/** Returns the width in pixels of a picture or an icon that has no text. */
export function measurePictureWidth(element: Element, attributes: Attributes): number {
  const isDrawn = element === ITALIC ? attributes.mask & Attribute.Class : attributes.mask & Attribute.Src
  return getLength(attributes, 'width') ?? (isDrawn ? DEFAULT_PICTURE_WIDTH : 0)
}

/** Returns the text of a cell that contains only `elements`: their names, or else their placeholders. */
export function describePictures(elements: readonly EmptyElement[]): string {
  if (!elements.some(mayBeDrawn)) return ''
  const hasPicture = elements.some(({ element }) => element === SVG || element.role === Role.Image)
  const names = elements.flatMap(({ element, attributes }) => {
    if (element.role === Role.Image && attributes.mask & Attribute.Alt) return []
    // An empty element is drawn only by a style, so without one its `title` names nothing.
    const isDrawn = hasPicture || attributes.mask & (Attribute.Class | Attribute.Style)
    return getAriaLabel(attributes) || (isDrawn ? getTitle(attributes) : '') || []
  })
  if (names.length > 0) return names.filter((name, index) => name !== names[index - 1]).join(' ')
  return elements.flatMap(({ element, attributes }) => createPlaceholder(element, attributes) ?? []).join(' ')
}

/** Fast path that rejects the sized and classed paragraphs in the empty cells of an office document. */
function mayBeDrawn({ element, attributes }: EmptyElement): boolean {
  if (element === SVG || element.role === Role.Image || attributes.style.hasBackgroundImage) return true
  if (attributes.mask & (Attribute.Title | Attribute.AriaLabel)) return true
  return attributes.getValue(Attribute.Class)?.includes('-') ?? false
}

export function isThin(attributes: Attributes, dimension: 'width' | 'height'): boolean {
  return (getLength(attributes, dimension) ?? Infinity) <= MAX_RULE_THICKNESS
}

function createPlaceholder(element: Element, attributes: Attributes): string | undefined {
  if (isThin(attributes, 'width') || isThin(attributes, 'height')) return undefined
  const iconName = findIconClassName(attributes)
  if (iconName !== undefined) return `[${iconName}]`
  if (/^(?:presentation|none)$/.test(attributes.getValue(Attribute.Role) ?? '')) return undefined
  if (element === SVG) return '[image]'
  if (element.role !== Role.Image) {
    const { hasBackgroundImage, width } = attributes.style
    return hasBackgroundImage && width !== undefined ? '[image]' : undefined
  }
  if (attributes.mask & Attribute.Alt) return undefined
  const fileName = getFileName(attributes.getValue(Attribute.Src) ?? '')
  if (SPACER_NAME.test(fileName)) return undefined
  return DESCRIPTIVE_NAME.test(fileName) ? `[image: ${fileName}]` : '[image]'
}

/** Returns the last path segment of `url` without its extension, or '' if it has no extension. */
function getFileName(url: string): string {
  if (url.startsWith('data:')) return ''
  const [path] = url.split(/[?#]/, 1) as [string]
  const start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1
  return path.slice(start, Math.max(start, path.lastIndexOf('.')))
}

/** Returns `check` for `class="fa fa-lg fa-check"`. */
function findIconClassName(attributes: Attributes): string | undefined {
  for (const className of attributes.getValue(Attribute.Class)?.split(/\s+/) ?? []) {
    const name = ICON_CLASS.exec(className)?.[1]
    if (name !== undefined && !ICON_MODIFIER.test(name)) return name
  }
  return undefined
}

function getAriaLabel(attributes: Attributes): string {
  return attributes.getValue(Attribute.AriaLabel)?.trim() ?? ''
}

function getTitle(attributes: Attributes): string {
  const title = attributes.getValue(Attribute.Title)?.trim() ?? ''
  return title.length <= MAX_TITLE_LENGTH ? title : ''
}

/** Returns a length in pixels, from the style or else from an attribute that is not relative. */
function getLength(attributes: Attributes, name: 'width' | 'height'): number | undefined {
  const styleLength = name === 'width' ? attributes.style.width : attributes.style.height
  if (styleLength !== undefined) return styleLength
  const text = attributes.getValue(name === 'width' ? Attribute.Width : Attribute.Height)
  return text !== undefined && PIXEL_LENGTH.test(text) ? Number.parseFloat(text) : undefined
}
