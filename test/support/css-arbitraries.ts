// Generates pages with one table and random style sheets. Names come from small sets, so that rules often match
// and compete.

import * as fc from 'fast-check'

const chooseFrom = (choices: string) => fc.constantFrom(...choices.split(/ ?¦ ?|\n\s*/))
const optional = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: '', freq })
const rare = (common, uncommon, weight = 6) => fc.oneof({ arbitrary: common, weight }, uncommon)
const concat = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''))
const repeat = (arbitrary, minLength, maxLength, separator = '') =>
  fc.array(arbitrary, { minLength, maxLength, size: 'max' }).map((texts) => texts.join(separator))

const DECLARATIONS = String.raw`display:none ¦ display:none ¦ DISPLAY : NONE ¦ display:block ¦ display:inline flex ¦ display:initial
  display:unset ¦ display:revert ¦ display:nonsense ¦ display:none block ¦ display:-ms-flexbox ¦ display:/*;*/none
  d\69splay:n\6f ne ¦ dis play:none ¦ *display:none ¦ display:'none' ¦ display: ¦ display=none
  visibility:hidden ¦ visibility:visible ¦ visibility:collapse ¦ visibility:inherit ¦ visibility:initial ¦ visibility:none
  font-weight:bold ¦ font-weight:600 ¦ font-weight:500 ¦ font-weight:normal ¦ font-weight:unset ¦ font-weight:heavy
  font:bold 14px/1.2 serif ¦ font:14px 'Arial Bold' ¦ font:14px Bold Italic ¦ font:italic 700 14px a,b ¦ font:bold ¦ font:inherit
  font-style:italic ¦ font-style:oblique ¦ font-style:normal ¦ font-style:initial
  white-space:pre ¦ white-space:nowrap ¦ white-space:pre-line ¦ white-space:-moz-pre-wrap ¦ white-space-collapse:preserve
  text-decoration:line-through ¦ text-decoration:underline line-through red ¦ text-decoration:none ¦ text-decoration-line:underline
  text-decoration:none line-through ¦ vertical-align:super ¦ vertical-align:sub ¦ vertical-align:baseline ¦ vertical-align:sup
  padding-left:20px ¦ padding:0 4px 0 12pt ¦ padding:8px ¦ padding-inline:30px 0 ¦ padding-inline-start:1pc ¦ padding-left:-4px
  padding-left:calc(2 * (4px + 3pt)) ¦ padding-left:max(6px, 1pc) ¦ padding:4px 8px red ¦ padding-left:initial ¦ padding-left:10 px
  content:'a\';display:none' ¦ background:url(a;display:none) ¦ x:(;display:none;) ¦ color:red
  --a:none ¦ --a:inline ¦ --a:var(--b) ¦ --b:none ¦ --b:block ¦ --b:initial ¦ --a:inherit ¦ --w:700 ¦ --w:normal ¦ --w:x ¦ --p:12px ¦ --P:4px
  display:var(--a,none) ¦ display:var(--a,var(--b,block)) ¦ font-weight:var(--w,bold) ¦ padding:0 calc(var(--p,2px)*2)
  content:'a' ¦ content:'b\63' 'D' ¦ content:'x' attr(title) ¦ content:none ¦ content:var(--t,'e') ¦ --t:'f'`
const UNEVALUABLE_DECLARATIONS = `display:var(--a) ¦ display:var(--b,block) ¦ visibility:var(--b,visible) ¦ --a:none ¦ --a:inline
  display:revert-layer ¦ visibility:revert-layer ¦ all:unset ¦ all:initial`

/** The later siblings of a column group and the content of `head` are not evaluated. */
const LOOKAHEAD_SELECTORS =
  ':last-child :only-child :empty :nth-last-child(2) :not(:last-of-type) :only-of-type :nth-last-of-type(odd)'
    .split(' ')
    .map((selector) => `:not(colgroup, head)${selector}`)
const SIMPLE_SELECTORS = String.raw`.a ¦ .b ¦ .c ¦ .a ¦ .b ¦ .A ¦ .\61  ¦ #x ¦ #X ¦ [title] ¦ [title=p] ¦ [title="P" i] ¦ [title~=q]
  [title^='p'] ¦ [title$=q] ¦ [title*=" "] ¦ [data-k|=en] ¦ [class=a] ¦ [DATA-K] ¦ :first-child ¦ :nth-child(2n) ¦ :nth-child(-n + 2)
  :nth-of-type(odd) ¦ :first-of-type ¦ :not(.a) ¦ :not(span, .b) ¦ :is(.a, #x) ¦ :where(.b, td) ¦ :is(.c, .1) ¦ :not(:is(.a):first-child)
  ${LOOKAHEAD_SELECTORS.join(' ¦ ')}`
const UNEVALUABLE_SELECTORS = `:has(.a) ¦ :not(:has(> span)) ¦ :is(td .a)
  :not(tr > *) ¦ :nth-child(1 of .a) ¦ :nonsense ¦ :lang(en) ¦ :hover ¦ :not(:focus)`
const INVALID_OR_PSEUDO_SELECTORS =
  '.1a ¦ td > ¦ [title=1] ¦ a < b ¦ :-moz-focusring ¦ span::before ¦ .a:after ¦ .a..b ¦ #1'

const AT_RULES = `@media screen ¦ @media print ¦ @media (max-width:600px) ¦ @media(min-width:80em) ¦ @media (min-width:1281px)
  @media not print ¦ @media only screen and (min-width:768px) and (max-width:1280px) ¦ @media print, (orientation:landscape)
  @media (600px < width <= 1200px) ¦ @media not all and (width >= 40em) ¦ @media ((width < 9in) or (height > 1px))
  @media (prefers-color-scheme:dark) ¦ @supports (display:grid) ¦ @supports not (display:flex) ¦ @layer ¦ @layer p ¦ @layer q
  @layer p.r ¦ @nonsense ¦ @keyframes k`
const UNEVALUABLE_AT_RULES = `@supports (gap:1px) ¦ @supports not (gap:1px) ¦ @supports (a:b) ¦ @container (width > 1px)
  @media (min-resolution:1dppx) ¦ @media (monochrome) ¦ @media not (nonsense) ¦ @scope (table) ¦ @scope (.a)`

function createSheetArbitrary(declarations, hasUnevaluableRules) {
  const extend = (evaluable, unevaluable) =>
    hasUnevaluableRules ? rare(chooseFrom(evaluable), chooseFrom(unevaluable), 2) : chooseFrom(evaluable)
  const simple = extend(SIMPLE_SELECTORS, UNEVALUABLE_SELECTORS)
  const tag = chooseFrom(
    'span ¦ span ¦ td ¦ TD ¦ tr ¦ div ¦ tbody ¦ table ¦ body ¦ * ¦ section ¦ p ¦ colgroup',
  )
  const compound = fc.oneof(tag, simple, simple, concat(tag, simple), concat(simple, simple))
  const combinator = fc.constantFrom(' ', ' ', ' ', '>', ' > ', '+', ' ~ ')
  const complex = concat(compound, repeat(concat(combinator, compound), 0, 2))
  const selectors = repeat(
    rare(fc.oneof(compound, complex), chooseFrom(INVALID_OR_PSEUDO_SELECTORS), 20),
    1,
    2,
    ',',
  )
  const atRule = extend(AT_RULES, UNEVALUABLE_AT_RULES)
  const nestedPrelude = fc.oneof(
    concat('&', simple),
    concat('> ', compound),
    compound,
    concat(compound, ' &'),
    atRule,
  )
  const rule = fc.oneof(
    { arbitrary: concat(selectors, '{', declarations, '}'), weight: 6 },
    concat(compound, chooseFrom('::before ¦ :after'), "{content:'g';", declarations, '}'),
    concat(
      repeat(compound, 1, 2, ','),
      '{',
      declarations,
      ';',
      nestedPrelude,
      '{',
      declarations,
      '}',
      declarations,
      '}',
    ),
  )
  const group = concat(atRule, '{', repeat(rare(rule, concat(atRule, '{', rule, '}')), 1, 3), '}')
  const noise = chooseFrom('<!-- ¦ --> ¦ /* td{display:none} */ ¦ @layer q, p; ¦ @charset "utf-8"; ¦ ; ¦ }')
  const media = rare(
    fc.constant(''),
    chooseFrom('media=print ¦ media="screen" ¦ type=text/less ¦ media="(max-width:9px)"'),
  )
  return concat('<style ', media, '>', repeat(rare(rare(rule, group, 2), noise, 12), 1, 10, '\n'), '</style>')
}

/** `tableStyle` is the inline style of the table. */
export function createPageArbitrary(tableStyle, hasUnevaluableRules) {
  const declaration = hasUnevaluableRules
    ? fc.oneof(
        chooseFrom('display:none ¦ display:block ¦ visibility:hidden ¦ visibility:visible'),
        rare(chooseFrom(DECLARATIONS), chooseFrom(UNEVALUABLE_DECLARATIONS), 1),
      )
    : chooseFrom(DECLARATIONS)
  const declarations = repeat(
    concat(declaration, rare(fc.constant(''), fc.constantFrom('!important', ' ! IMPORTANT', '!ie'), 3)),
    1,
    4,
    ';',
  )
  const sheet = createSheetArbitrary(declarations, hasUnevaluableRules)
  const attributes = concat(
    optional(
      chooseFrom('class=a ¦ class="a b" ¦ class="b c" ¦ class=A ¦ CLASS=c').map((text) => ` ${text}`),
      4,
    ),
    optional(chooseFrom('id=x ¦ title=p ¦ title="p q" ¦ data-k=en-GB').map((text) => ` ${text}`)),
    rare(fc.constant(''), concat(' style="', declarations, '"'), 4),
  )
  const span = (content) => concat('<span', attributes, '>', content, '</span>')
  const inline = fc.oneof(fc.constant('t'), span('t'), span(span('')))
  const content = repeat(rare(inline, concat('<div', attributes, '>', inline, '</div>'), 3), 0, 3)
  const cell = concat('<td', attributes, '>', content, optional(fc.constant('</td>')))
  const rows = repeat(concat('<tr', attributes, '>', repeat(cell, 1, 3)), 1, 3)
  const ancestors = repeat(
    concat(
      chooseFrom('<div ¦ <section ¦ <p'),
      attributes,
      '>',
      optional(chooseFrom('</div> ¦ </section> ¦ <hr>')),
    ),
    0,
    3,
  )
  return concat(
    fc.constantFrom(
      '<!doctype html>',
      '<!doctype html>',
      '',
      '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    ),
    sheet,
    concat('<body', attributes, '>', ancestors, '<hr>'),
    `<table class=a style="${tableStyle}">`,
    rare(fc.constant(''), fc.oneof(sheet, fc.constant('<col>'))),
    rows,
    '</table>',
    optional(sheet),
  )
}
