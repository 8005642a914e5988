import { parse, serialize } from 'parse5'
import { describe, expect, it } from 'vitest'
import { DocumentParser } from '../../../src/formats/html/parser/document-parser'

function serializeEvents(html: string): string {
  const openNames: string[] = []
  let output = ''
  const appendText = (text: string) => {
    output += text
  }
  new DocumentParser(html, 0, {
    onStartTag({ name }) {
      openNames.push(name)
      appendText(`<${name}>`)
    },
    onEndTag: () => appendText(`</${openNames.pop()}>`),
    onText: appendText,
    onWords: appendText,
    onWhitespace: () => appendText(' '),
    preservesLineBreaks: false,
  }).parse()
  return output
}

describe('DocumentParser', () => {
  it.each([
    '<p>a<p>b<div>c</div></p>',
    '<ul><li>a<ul><li>b</ul><li><p>c<li>d</ul>',
    '<dl><dt>a<dd>b<dt>c</dl>',
    '<h1>a<h2>b</h3>c',
    '<p><b>a<i>b</b>c<p>d',
    '<a>a<a>b',
    '<span><div>a</span>b</div>c',
    '<div><table><td>a</div>b<td><b>c<tr><td>d</table>e</div>',
    '<table><caption>a<tr><td>b</td></tr><table><td>c',
    '<td>a</body></html>b',
    '<svg><g/><text>a<p>b',
    '<select><option>a<option>b</select>',
    '<pre>\na</pre><textarea>&#98;</textarea>',
  ])('emits the tree of the HTML standard for %j', (html) => {
    expect(serializeEvents(html)).toBe(
      serialize(parse(`<!doctype html>${html}`)).replace(/<!DOCTYPE html>|<head><\/head>/g, ''),
    )
  })
})
