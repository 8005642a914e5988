import { describe, expect, it } from 'vitest'
import { UnicodePattern } from '../../src/util/unicode-pattern'

describe('UnicodePattern', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).concat('𠀀', '𝟘')

  it.each(['L', 'N', 'Nd', 'Sc'])('matches the same characters as the native property %s', (property) => {
    const source = `[\\p{${property}}]`
    const pattern = new UnicodePattern(source)
    const nativePattern = new RegExp(source, 'u')
    expect(characters.filter((text) => pattern.test(text) !== nativePattern.test(text))).toEqual([])
  })

  it('applies the i flag to common and uncommon texts', () => {
    const pattern = new UnicodePattern(String.raw`^in [\p{L}]+$`, 'i')
    expect(['IN euros', 'IN евро', 'IN 2030'].map((text) => pattern.test(text))).toEqual([true, true, false])
  })
})
