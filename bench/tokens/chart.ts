// Renders the README's SVG bar chart. It has an opaque background, so it is legible on any page colour.

import { escapeUTF8 } from 'entities'

export interface Bar {
  label: string
  value: number
  kind: keyof typeof LEGEND_LABELS
}

const LEGEND_LABELS = {
  tablefold: 'tablefold: keeps merged cells',
  lossless: 'keeps merged cells',
  lossy: 'loses merged cells',
}

const WIDTH = 720
const MARGIN = 20
const BARS_LEFT = 216
const BARS_WIDTH = 430
const BARS_TOP = 100
const ROW_HEIGHT = 28
const BAR_HEIGHT = 18

const STYLE = `
text { font: 14px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: 600 }
.strong { font-weight: 600 }
.note { font-size: 13px; fill: #59636e }
.card { fill: #fff; stroke: #d1d9e0 }
.tablefold { fill: #0969da }
.lossless { fill: #818b98 }
.lossy { fill: none; stroke: #818b98; stroke-width: 1.5 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .note { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d }
  .tablefold { fill: #4493f8 }
}`

const renderText = (x: number, y: number, className: string, content: string, anchor = 'start') =>
  `<text x="${x}" y="${y}" class="${className}" text-anchor="${anchor}">${escapeUTF8(content)}</text>`

const renderRect = (x: number, y: number, width: number, height: number, className: string) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="3" class="${className}"/>`

export function renderBarChart(title: string, subtitle: string, bars: Bar[]): string {
  const height = BARS_TOP + bars.length * ROW_HEIGHT + 10
  const maxValue = Math.max(...bars.map(({ value }) => value))
  const formatRatio = (value: number) => `${value.toFixed(2)}×`
  const legend = Object.entries(LEGEND_LABELS).flatMap(([kind, content], index) => {
    const x = MARGIN + index * 240
    return [renderRect(x, 69, 13, 13, kind), renderText(x + 20, 80, 'note', content)]
  })
  const rows = bars.flatMap(({ label, value, kind }, index) => {
    const y = BARS_TOP + index * ROW_HEIGHT
    const width = Math.round((value / maxValue) * BARS_WIDTH)
    const className = kind === 'tablefold' ? 'strong' : 'plain'
    return [
      renderText(BARS_LEFT - 10, y + 14, className, label, 'end'),
      renderRect(BARS_LEFT, y, width, BAR_HEIGHT, kind),
      renderText(BARS_LEFT + width + 8, y + 14, className, formatRatio(value)),
    ]
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${escapeUTF8(title)}</title>`,
    `<desc>${escapeUTF8(bars.map(({ label, value }) => `${label}: ${formatRatio(value)}`).join('; '))}</desc>`,
    `<style>${STYLE}\n</style>`,
    renderRect(0.5, 0.5, WIDTH - 1, height - 1, 'card'),
    renderText(MARGIN, 32, 'title', title),
    renderText(MARGIN, 53, 'note', subtitle),
    ...legend,
    ...rows,
    '</svg>\n',
  ].join('\n')
}
