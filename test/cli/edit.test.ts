import { expect, test } from 'vitest'
import { buildTableHtml } from '../support/build'
import { createFixtureDirectory, runTablefold } from './run'

const page = `<p>Stock</p>${buildTableHtml('<th>Metal|<th>Tons', '<a href=/tin>Tin</a> ore|4')}`
const edits = '[{"op":"set","row":1,"column":"Tons","value":"5"}]'
const cwd = createFixtureDirectory({ 'page.html': page, 'edits.json': `\`\`\`json\n${edits}\n\`\`\`\n` })

test.each(['edits.json', '-', edits])('edit takes its edits from %s', (argument) => {
  const { status, stdout } = runTablefold(['edit', 'page.html', '--edits', argument], { cwd, input: edits })
  expect({ status, stdout }).toEqual({ status: 0, stdout: page.replace('>4', '>5') })
})

test('edit prints nothing if an edit fails', () => {
  expect(
    runTablefold(['edit', 'page.html', '--edits', edits.replace('Tons', 'Mass')], { cwd }),
  ).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no column is named "Mass"'),
  })
})

test('expand writes a reply to shrink --editable into the original', () => {
  const { stdout } = runTablefold(['shrink', 'page.html', '--editable'], { cwd })
  const input = `Sure: ${stdout.replace('[Tin](1) ore', 'Erz aus [Zinn](1)')}`
  expect(
    runTablefold(['expand', '--original', 'page.html', '--prose', 'original'], { cwd, input }).stdout,
  ).toBe(page.replace('<a href=/tin>Tin</a> ore', 'Erz aus <a href=/tin>Zinn</a>'))
})
