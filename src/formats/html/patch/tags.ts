// Reads and rewrites the attributes of a start tag, and leaves the rest of its source unchanged.

import { decodeHTMLAttribute } from 'entities/decode'
import { escapeAttribute } from 'entities/escape'

const TAG_NAME = /^<[^\s/>]*/
const ATTRIBUTE = /\s*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g
/** The attributes that identify one element or restate its value, and so are wrong on a copy. */
const INSTANCE_ATTRIBUTE =
  /^(?:id|name|title|abbr|headers|aria-(?:label|labelledby|rowindex|colindex)|sdval|x:(?:num|str|fmla)|data-(?:.*-)?(?:id|key|value|sort|order))$/

/** Returns the decoded attributes of `tag`, by lower-case name. */
export function readAttributes(tag: string): Map<string, string> {
  const attributes = new Map<string, string>()
  for (const [, name, ...values] of tag.replace(TAG_NAME, '').matchAll(ATTRIBUTE))
    attributes.getOrInsert(name!.toLowerCase(), decodeHTMLAttribute(values.join('')))
  return attributes
}

function replaceAttributes(tag: string, replace: (name: string, source: string) => string): string {
  const [tagName = ''] = TAG_NAME.exec(tag) ?? []
  const attributes = tag.slice(tagName.length)
  return tagName + attributes.replace(ATTRIBUTE, (source, name) => replace(name.toLowerCase(), source))
}

/** Sets an attribute of `tag`. `true` writes only its name, and `false` removes it. */
export function setAttribute(tag: string, name: string, value: string | boolean): string {
  const escapeValue = (text: string): string =>
    escapeAttribute(text).replace(/[<>\n]/g, (character) => `&#${character.charCodeAt(0)};`)
  const attribute = typeof value === 'string' ? ` ${name}="${escapeValue(value)}"` : value ? ` ${name}` : ''
  if (!readAttributes(tag).has(name)) return tag.replace(/(?:(?<=["'\s])\/| \/)?>$/, (end) => attribute + end)
  return replaceAttributes(tag, (other, source) => (other === name ? attribute : source))
}

/** Returns `tag` for a copy of its element. */
export function copyStartTag(tag: string): string {
  return replaceAttributes(tag, (name, source) => (INSTANCE_ATTRIBUTE.test(name) ? '' : source))
}
