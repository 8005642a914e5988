// Calls each entry point. The same function runs under import, require, Vite and a worker.

export const TABLE = '<table><tr><th colspan=2>Tin &amp; lead<tr><td>12<td><b><i>14</b></i></table>'

export async function callEntryPoints(core, markdown, tokens, qa, adapt) {
  const grid = core.stringify(core.compress(TABLE))
  const index = new qa.TableIndex()
  await index.add('ores', TABLE)
  let error
  try {
    tokens.chunk(grid, { maxTokens: 1 })
  } catch (thrown) {
    error = thrown instanceof core.TablefoldError && thrown.code
  }
  return {
    grid,
    markdown: markdown.toMarkdown(`<h1>Ores</h1>${TABLE}`).trimEnd(),
    csv: core.parse('Metal;Tons\nTin;4,5', { format: 'csv' }).body,
    differences: core.compare(TABLE, core.restore(grid)),
    writtenBack: core.expand(core.shrink(TABLE), { original: TABLE }) === TABLE,
    tokens: tokens.countTokens('one two three'),
    found: (await index.search('tin')).map(({ id }) => id),
    value: adapt.normalizeValue('(1,250)').value,
    error,
  }
}
