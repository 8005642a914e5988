// The Spark recipe in local mode with two workers. It needs Python and Java, and installs PySpark on first use.

import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { beforeAll, expect, test } from 'vitest'
import { ROOT } from '../../../harness/corpus/samples'
import { shrink } from '../../../src/index'
import { createFixtureDirectory } from '../../cli/run'
import { PAGE, splitLines } from '../../cli/samples'
import { findCodeBlock, runShell } from './code-blocks'

const EXAMPLE_DIRECTORY = join(ROOT, 'examples/spark')
const VENV_DIRECTORY = join(ROOT, '.cache/spark')
const resolveVenvBinary = (name: string) => join(VENV_DIRECTORY, 'bin', name)

beforeAll(() => {
  execFileSync('python3', ['-m', 'venv', VENV_DIRECTORY])
  execFileSync(resolveVenvBinary('pip'), [
    'install',
    '--quiet',
    '-r',
    join(EXAMPLE_DIRECTORY, 'requirements.txt'),
  ])
})

function submitJob(cwd: string, extraArguments = '') {
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'))
  const SPARK_CONF_DIR = createFixtureDirectory({
    'spark-defaults.conf': 'spark.ui.enabled false\nspark.log.level WARN',
  })
  const env = {
    PATH: resolveVenvBinary(''),
    SPARK_CONF_DIR,
    SPARK_LOCAL_IP: '127.0.0.1',
    SPARK_LOCAL_HOSTNAME: 'localhost',
  }
  return runShell(`${findCodeBlock('spark-submit').trim()} ${extraArguments}`, cwd, env)
}

test('the job preserves every line of a crawl, including an invalid one', () => {
  const createRecords = (convert: (page: string) => string) => [
    ...Array.from({ length: 400 }, (_, index) => {
      const html = JSON.stringify(convert(PAGE.replace('Tin', `锡 ${index}`)))
      return `{"id":${2n ** 60n + BigInt(index)},"html":${html}}`
    }),
    '{"id": cut short',
  ]
  const records = createRecords((page) => page)
  const cwd = createFixtureDirectory({
    'crawl/a.jsonl': records.slice(0, 200).join('\n'),
    'crawl/b.jsonl.gz': gzipSync(records.slice(200).join('\n')),
  })
  const { status, stdout, stderr } = submitJob(cwd)
  expect(status, stdout + stderr).toBe(0)
  expect(stdout + stderr).toMatch(/tablefold: standard input, line 201: Not JSON/)

  const partitionFiles = readdirSync(join(cwd, 'small')).filter((name) => name.startsWith('part-'))
  expect(partitionFiles.length).toBeGreaterThanOrEqual(2)
  const output = partitionFiles.map((name) => readFileSync(join(cwd, 'small', name), 'utf8')).join('')
  expect(splitLines(output).sort()).toEqual(createRecords((page) => shrink(page)).sort())
})

test('the job fails when the command loses lines', () => {
  const { status, stdout, stderr } = submitJob(
    createFixtureDirectory({ 'crawl/a.jsonl': '{"html":""}\n' }),
    '--program false',
  )
  expect(status).toBe(1)
  expect(stdout + stderr).toContain('small/ has 0 of 1 lines')
})
