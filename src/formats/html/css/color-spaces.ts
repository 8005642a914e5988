// Converts the color functions that color-string does not parse to sRGB. The result only selects a basic color name,
// so a channel outside the gamut is clipped, and every wide-gamut RGB space is read as sRGB.
// https://www.w3.org/TR/css-color-4/#color-conversion-code

type Vector = [number, number, number]

const COLOR_FUNCTION = /^((?:ok)?l(?:ab|ch)|color)\( ?([^/()]+?) ?(?:\/ ?([^ /()]+) ?)?\)$/
const COMPONENT = /^([+-]?\d*\.?\d+(?:e[+-]?\d+)?)(%|deg|g?rad|turn)?$/
const DEGREES_BY_UNIT: Record<string, number> = { rad: 180 / Math.PI, grad: 0.9, turn: 360 }
/** The values of 100% for the lightness and for the second component. */
const FULL_SCALES: Record<string, [number, number]> = {
  lab: [100, 125],
  lch: [100, 150],
  oklab: [1, 0.4],
  oklch: [1, 0.4],
}
const GAMMA_ENCODED_SPACE = /^(?:srgb|display-p3|a98-rgb|prophoto-rgb|rec2020)$/

const D50_WHITE: Vector = [0.9643, 1, 0.8251]
/** These three matrices result in linear sRGB. */
const FROM_XYZ_D50: Vector[] = [
  [3.1341, -1.6174, -0.4907],
  [-0.9788, 1.9163, 0.0334],
  [0.072, -0.229, 1.4054],
]
const FROM_XYZ_D65: Vector[] = [
  [3.241, -1.5374, -0.4986],
  [-0.9692, 1.876, 0.0416],
  [0.0556, -0.204, 1.057],
]
const FROM_LMS: Vector[] = [
  [4.0767, -3.3077, 0.231],
  [-1.2684, 2.6098, -0.3413],
  [-0.0042, -0.7034, 1.7076],
]
const OKLAB_TO_LMS_ROOTS: Vector[] = [
  [1, 0.3963, 0.2158],
  [1, -0.1056, -0.0639],
  [1, -0.0895, -1.2915],
]
const XYZ_MATRICES = new Map([
  ['xyz', FROM_XYZ_D65],
  ['xyz-d65', FROM_XYZ_D65],
  ['xyz-d50', FROM_XYZ_D50],
])

const multiply = (matrix: Vector[], [x, y, z]: number[]): number[] =>
  matrix.map(([a, b, c]) => a * x! + b * y! + c * z!)
const clamp = (value: number): number => Math.min(Math.max(value, 0), 1)
const encodeGamma = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055

/** Returns `NaN` if `text` is not a number, a percentage, an angle or `none`. */
function parseComponent(text: string, fullScale = 1): number {
  const [, digits, unit = ''] = COMPONENT.exec(text === 'none' ? '0' : text) ?? []
  return Number(digits) * (unit === '%' ? fullScale / 100 : (DEGREES_BY_UNIT[unit] ?? 1))
}

/** `color` is lowercase, with single spaces. Returns red, green, blue and alpha, each from 0 to 1. */
export function parseColorFunction(color: string): number[] | undefined {
  const [, name, argumentText, alpha = '1'] = COLOR_FUNCTION.exec(color) ?? []
  if (name === undefined) return undefined
  const components = argumentText!.split(' ')
  const space = name === 'color' ? components.shift()! : name
  if (components.length !== 3) return undefined
  const rgb = name === 'color' ? convertSpace(space, components) : convertLab(name, components)
  const channels = rgb && [...rgb, parseComponent(alpha)].map(clamp)
  return channels?.some(Number.isNaN) ? undefined : channels
}

function convertSpace(space: string, components: string[]): number[] | undefined {
  const values = components.map((component) => parseComponent(component))
  if (GAMMA_ENCODED_SPACE.test(space)) return values
  const matrix = XYZ_MATRICES.get(space)
  return (matrix ? multiply(matrix, values) : space === 'srgb-linear' ? values : undefined)?.map(encodeGamma)
}

function convertLab(name: string, components: string[]): number[] {
  const [lightnessScale, chromaScale] = FULL_SCALES[name]!
  const lightness = parseComponent(components[0]!, lightnessScale)
  const [second, third] = components.slice(1).map((text) => parseComponent(text, chromaScale)) as Vector
  const radians = (third * Math.PI) / 180
  const [a, b] = name.endsWith('ch')
    ? [second * Math.cos(radians), second * Math.sin(radians)]
    : [second, third]
  if (name.startsWith('ok')) {
    const lms = multiply(OKLAB_TO_LMS_ROOTS, [lightness, a, b]).map((root) => root ** 3)
    return multiply(FROM_LMS, lms).map(encodeGamma)
  }
  const y = (lightness + 16) / 116
  const xyz = [y + a / 500, y, y - b / 200].map(
    (root, index) => D50_WHITE[index]! * (root > 6 / 29 ? root ** 3 : (108 / 841) * (root - 4 / 29)),
  )
  return multiply(FROM_XYZ_D50, xyz).map(encodeGamma)
}
