// A regular expression with Unicode properties takes milliseconds to compile, which a short process cannot recover.
// Most texts consist of common characters, for which each property equals a few ranges.

/** The common characters that have each supported property. */
const COMMON_RANGES: Record<string, string> = {
  L: String.raw`a-zA-Z\u4e00-\u9fff`,
  N: '0-9',
  Nd: '0-9',
  Sc: '$¢£¥€',
}
/** Any character but those in `COMMON_RANGES`, ASCII, and punctuation and symbols that have none of the properties. */
const UNCOMMON_CHARACTER =
  /[^\0-\x7f\u4e00-\u9fff¢£¥€\u2000-\u206f\u2190-\u245f\u2500-\u2775\xa0§©®°±¶·×÷™、。（），：；％～]/

/** A pattern that is compiled on first use, and with its Unicode properties only if a text needs them. */
export class UnicodePattern {
  private commonPattern: RegExp | undefined = undefined
  private fullPattern: RegExp | undefined = undefined

  /** `source` may use the properties of `COMMON_RANGES`, as `\p{…}` inside a character class. */
  constructor(
    private readonly source: string,
    private readonly flags: '' | 'i' = '',
  ) {}

  test(text: string): boolean {
    if (UNCOMMON_CHARACTER.test(text)) {
      this.fullPattern ??= new RegExp(this.source, `${this.flags}u`)
      return this.fullPattern.test(text)
    }
    this.commonPattern ??= new RegExp(
      this.source.replace(/\\p\{(\w+)\}/g, (_, property: string) => COMMON_RANGES[property]!),
      this.flags,
    )
    return this.commonPattern.test(text)
  }
}
