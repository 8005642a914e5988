// Small documents that the tests of the command share.

export const TABLE =
  '<table class="ores"><tr><th rowspan="2">Ore</th><th colspan="2">Tonnes</th></tr><tr><th>May</th><th>June</th></tr>' +
  '<tr><td><a href="/tin">Tin</a></td><td class="n">12</td><td class="n">14</td></tr></table>'
export const GRID = 'Ore|Tonnes|<\n^|May|June\n---\nTin|12|14'

export const SECOND_TABLE =
  '<table><tr><th>Pit</th><th>Depth</th></tr><tr><td>North</td><td>40 m</td></tr></table>'
export const SECOND_GRID = 'Pit|Depth\n---\nNorth|40 m'

export const PAGE = `<!doctype html><h1>Output</h1>\n${TABLE}\n<p>By pit:</p>\n${SECOND_TABLE}\n`

export const splitLines = (text: string) => text.trimEnd().split('\n')
