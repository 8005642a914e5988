// Benchmarks whole documents. Arguments select sections, and by default all run.

import { publishChecks } from './checks'
import { publishScale, publishStream } from './scale'
import { publishTokens } from './tokens'

const SECTIONS = { tokens: publishTokens, checks: publishChecks, scale: publishScale, stream: publishStream }

const selectedNames = process.argv.slice(2).filter((argument) => argument !== '--write')
const unknownName = selectedNames.find((name) => !Object.hasOwn(SECTIONS, name))
if (unknownName)
  throw new Error(`Unknown section "${unknownName}"; expected one of: ${Object.keys(SECTIONS).join(', ')}.`)
for (const [name, publishSection] of Object.entries(SECTIONS)) {
  if (selectedNames.length === 0 || selectedNames.includes(name)) await publishSection()
}
