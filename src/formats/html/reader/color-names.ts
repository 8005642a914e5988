// Maps a CSS color to one of a few basic color names.

import colorString from 'color-string'
import { parseColorFunction } from '../css/color-spaces'
import { splitList } from '../css/syntax'

export interface ColorName {
  name: string
  /** From 0 for black to 1 for white. */
  lightness: number
}

/** The upper bound in degrees of the HSL hues of each name. */
const HUE_NAMES = Object.entries({
  red: 14,
  orange: 43,
  yellow: 70,
  green: 168,
  cyan: 190,
  blue: 255,
  purple: 305,
  pink: 345,
})
/** Lower chroma is a shade of gray. */
const MIN_CHROMA = 0.08
/** A lighter gray is not distinguishable from the page. */
const MAX_GRAY_LIGHTNESS = 0.92
const MAX_BLACK_LIGHTNESS = 0.15
/** Bounds the time that the color parser spends on invalid input. */
const MAX_COLOR_LENGTH = 128

/** Returns `undefined` if `color` is white, transparent, or cannot be evaluated. */
export function findColorName(color: string): ColorName | undefined {
  const parsed = color.length > MAX_COLOR_LENGTH ? null : parseColor(color)
  if (!parsed) return undefined
  const [first = 0, second = 0, third = 0, alpha = 1] = parsed.value
  const [hue, min, max] =
    parsed.model === 'rgb'
      ? convertRgb(first / 255, second / 255, third / 255)
      : parsed.model === 'hsl'
        ? convertHsl(first, second / 100, third / 100)
        : [first, second / 100, 1 - third / 100]
  // A translucent color is composited on a white page.
  const chroma = (max - min) * alpha
  const lightness = ((max + min) / 2) * alpha + 1 - alpha
  if (chroma < MIN_CHROMA) {
    if (lightness > MAX_GRAY_LIGHTNESS) return undefined
    return { name: lightness <= MAX_BLACK_LIGHTNESS ? 'black' : 'gray', lightness }
  }
  const name = HUE_NAMES.find(([, maxHue]) => hue < maxHue)?.[0] ?? 'red'
  return { name: name === 'orange' && max < 0.65 ? 'brown' : name, lightness }
}

function parseColor(color: string): ReturnType<typeof colorString.get> {
  // The page has the light color scheme.
  if (color.startsWith('light-dark('))
    return parseColor(splitList(color.slice('light-dark('.length, -1), ',')[0]!)
  const channels = parseColorFunction(color)
  if (channels)
    return { model: 'rgb', value: channels.map((channel, index) => (index < 3 ? channel * 255 : channel)) }
  return colorString.get(
    color
      // The `bgcolor` attribute accepts hexadecimal digits without `#`.
      .replace(/^(?=[\da-f]{6}$)/, '#')
      // color-string rejects a space before a comma, and the alpha of `hsl()` as a percentage.
      .replaceAll(' ,', ',')
      .replace(/(?<=\/ ?)([\d.]+)%/, (_, percent) => String(percent / 100)),
  )
}

/** The hue in degrees, and the least and the greatest RGB channel from 0 to 1. */
type HueRange = [hue: number, min: number, max: number]

function convertRgb(red: number, green: number, blue: number): HueRange {
  const radians = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue)
  return [((radians * 180) / Math.PI + 360) % 360, Math.min(red, green, blue), Math.max(red, green, blue)]
}

function convertHsl(hue: number, saturation: number, lightness: number): HueRange {
  const halfChroma = saturation * Math.min(lightness, 1 - lightness)
  return [hue, lightness - halfChroma, lightness + halfChroma]
}
