import { expect, test } from 'vitest'
import { stringify } from '../../src/index'

test('generates a unique key for each column', () => {
  expect(stringify('a|a|a (2)||column 4|__proto__|2024\n---\n1|2|3|4|5|6|7', { format: 'records' })).toBe(
    '[{"a":"1","a (3)":"2","a (2)":"3","column 4 (2)":"4","column 4":"5","__proto__":"6","2024":"7"}]',
  )
})
