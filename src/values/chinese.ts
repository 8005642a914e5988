// Parses Chinese numerals. nzh decodes any text to some number, so a result is accepted only if it encodes
// back to the same text: 万一 (in case) and 三五 (a few) remain text.

import Nzh from 'nzh'
import type { Quantity } from './quantity'
import { isCurrency, isUnit } from './units'

const VARIANT_CHARACTERS = '〇两兩壹贰貳叁參肆伍陆陸柒捌玖拾佰仟萬億點負'
const STANDARD_CHARACTERS = '零二二一二二三三四五六六七八九十百千万亿点负'
const NUMERAL = new RegExp(`^(百分之)?([${VARIANT_CHARACTERS}${STANDARD_CHARACTERS}]+)(.*?)整?$`)

export function readChineseNumeral(text: string): Quantity | undefined {
  const [, percent, source, suffix] = NUMERAL.exec(text) ?? []
  // As a single character, most variants are words or surnames: 陆, 伍, 两.
  if (!source || (text.length === 1 && VARIANT_CHARACTERS.includes(text)) || (percent && suffix))
    return undefined
  // 一次 and 一家 are words, and 二〇〇〇年 is a year, not a duration.
  if (suffix && !isCurrency(suffix) && !(source.length > 1 && suffix !== '年' && isUnit(suffix, false)))
    return undefined

  const numeral = [...source]
    .map((character) => STANDARD_CHARACTERS[VARIANT_CHARACTERS.indexOf(character)] ?? character)
    .join('')
  const [, digits, scale] = /^(.*点.+?)([万亿])$/.exec(numeral) ?? [numeral, numeral]
  const decoded = Number(Nzh.cn.decodeS(digits!))
  const encodings = [true, false].map((tenMin) => Nzh.cn.encodeS(decoded, { tenMin, ww: false }))
  if (!encodings.includes(digits!) || Math.abs(decoded) > Number.MAX_SAFE_INTEGER) return undefined
  const value = scale ? Number(`${decoded}e${scale === '万' ? 4 : 8}`) : decoded
  if (!Number.isFinite(value)) return undefined
  const unit = percent ? '%' : suffix
  return unit ? { value, unit } : { value }
}
