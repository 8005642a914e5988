import { expect, test } from 'vitest'
import { findJsonSyntaxError } from '../../../src/formats/json/syntax-error'

test.each([
  ['{"a":[1,2,]}', 9, 'remove the comma before ]'],
  ['{"a":{},"b":[] , }', 15, 'remove the comma before }'],
  ['{"a":["x" "y"]}', 10, 'expected a comma or ]'],
  ['{"a":[1}', 7, 'expected a comma or ]'],
  ['{"a" 1}', 5, 'expected a colon after the key'],
  ['{"a":1,b:2}', 7, 'expected a key in double quotes'],
  ['{"a":}', 5, 'expected a value, such as a string in double quotes'],
  ['{"a":"\\"x\ny"}', 9, 'a string has a line break, a control character or an invalid escape'],
  ['{"a":"\\q"}', 6, 'a string has a line break, a control character or an invalid escape'],
  ['{"a":["x', 8, 'the text ends before the JSON does. It may be truncated'],
  ['{"a":[-1.5e3,null,', 18, 'the text ends before the JSON does. It may be truncated'],
  ['{"a":1} {"a":2}', 8, 'other text follows the JSON'],
])('locates the error in %j', (json, offset, cause) => {
  expect(findJsonSyntaxError(json)).toEqual({ offset, cause })
})
