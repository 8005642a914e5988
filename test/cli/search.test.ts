import { expect, test } from 'vitest'
import { restore } from '../../src/index'
import { createFixtureDirectory, runTablefold } from './run'

const TABLES = {
  plants: 'Plant|City|Output\n---\nNorth|Tromsø|1,234\nSouth|Bergen|766\nTotal||2,000',
  mayors: 'Town|Mayor\n---\nTromsø|Ada Lind\nMolde|Bo Vik',
  cars: 'Car|Price\n---\nSedan|20,000\nCoupe|31,000',
}

const cwd = createFixtureDirectory({
  'a.html': `${restore(TABLES.cars)}<h2>Elections</h2>${restore(TABLES.mayors)}`,
  'b.md': `${restore(TABLES.plants)}\n`,
  'c.md': 'No table here.',
})
const runSearch = (...args) => runTablefold(['search', ...args], { cwd })

test('prints the best tables of a directory, also matching the preceding heading', () => {
  const { status, stdout } = runSearch('elections in Tromsø', '.')
  expect([status, stdout.replace(/ \(score [\d.]+\)/g, '')]).toEqual([
    0,
    `[1] a.html, table 2\nElections\n${TABLES.mayors}\n\n[2] b.md, table 1\n${TABLES.plants}\n`,
  ])
})

test('prints JSON or a prompt', () => {
  expect(JSON.parse(runSearch('output Tromsø', '.', '--json', '-k', '1').stdout)).toMatchObject({
    id: 'b.md#1',
  })
  expect(runSearch('sedan', 'a.html', '--prompt').stdout).toMatch(
    /^# Instructions\n.*Source: "a.html, table 1".*# Question\nsedan\n$/s,
  )
})

test('reports a missing file and still searches the rest', () => {
  expect(runSearch('sedan', 'gone.html', 'a.html')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(TABLES.cars),
    stderr: expect.stringContaining('gone.html'),
  })
})

test.each([
  [['zebra', '.'], 1, /No word of the question is in the 3 tables/],
  [['sedan', 'c.md'], 1, /No data table/],
  [['sedan', '.', '--prompt', '--max-tokens', '9'], 1, /too small/],
  [[], 2, /Pass a question/],
  [['sedan', '.', '--max-tokens', '900'], 2, /need --prompt/],
])('fails for %j', (args, status, message) => {
  expect(runSearch(...args)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) })
})
