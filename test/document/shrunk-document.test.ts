import { expect, test } from 'vitest'
import { shrink } from '../../src/index'

test('a layout table stays one after its nested tables are replaced by blocks', () => {
  const shrunk = shrink('<table><tr><td><table><tr><th>Tin<tr><td>4</table></table>')
  expect(shrunk).toBe('<table><tr><td><pre><code class="language-tablefold">Tin\n---\n4</code></pre></table>')
  expect(shrink(shrunk)).toBe(shrunk)
})
