// The units and currencies that may accompany a number. The lists are exhaustive, so "5 Main Street" and "3D"
// are not quantities.

const createWordSet = (list: string) => new Set(list.trim().split(/\s+/))

/** Currency codes that are also common words (ALL, TOP, CUP, PHP) are excluded. */
const CURRENCY_WORDS = createWordSet(`
  USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD TWD INR KRW BRL MXN RUB SEK NOK DKK PLN CZK HUF ZAR AED SAR
  Rs Rs. kr kr. zł Kč 元 圆 円 원 美元 欧元 日元 港元 港币 英镑 人民币 元人民币 dollars euros yuan yen cents`)
const CURRENCY_SIGN = /^(?:[A-Z]{0,3}\p{Sc}|\p{Sc} ?[A-Z]{2})$/u

const MEASUREMENT_UNITS = createWordSet(`
  pp bps ° °C °F ℃ ℉ nm µm μm mm cm km ft mi m² m³ km² cm² mm² ha acres miles µg μg mg kg lb lbs oz tons tonnes
  ml mL µL μL ms sec min hr hrs seconds minutes hour hours day days week weeks month months year years
  Pa kPa MPa GPa psi kN Hz kHz MHz GHz kW MW GW kWh MWh GWh mV kV mA mAh kJ kcal hp rpm dB ppm mM µM μM nM kDa bp
  km/h mph m/s g/cm³ kg/m³ mg/L mg/kg KB kB MB GB TB KiB MiB GiB bytes px
  人 人次 个 件 台 辆 家 户 次 张 份 名 位 套 箱 股 岁 天 年 个月 小时 分钟 秒 倍 个百分点
  吨 千克 公斤 克 米 千米 公里 厘米 毫米 平方米 平方公里 立方米 公顷 亩 升 毫升 千瓦 千瓦时`)
/** These are units only after a space: 5m may be five million, 1990s is a decade and 5g is a network. */
const SINGLE_LETTER_UNITS = createWordSet('m g t s h L W V K N')

export const isCurrency = (word: string): boolean => CURRENCY_WORDS.has(word) || CURRENCY_SIGN.test(word)
export const isPercent = (word: string): boolean => word === '%' || word === '‰'

export function isUnit(word: string, isAfterSpace: boolean): boolean {
  return (
    isPercent(word) ||
    MEASUREMENT_UNITS.has(word) ||
    (isAfterSpace && SINGLE_LETTER_UNITS.has(word)) ||
    isCurrency(word)
  )
}
