// Builds the playground as one file that works from a file: URL. Its Content Security Policy allows only its own
// script: no network request, and no pasted script or event handler.

import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { buildSync } from 'esbuild'
import { version } from '../package.json'

const SOURCE_DIRECTORY = import.meta.dirname

function bundleFile(file: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [join(SOURCE_DIRECTORY, file)],
    bundle: true,
    minify: true,
    write: false,
    charset: 'utf8',
    target: 'es2025',
  })
  return outputFiles[0]!.text
}

const createHashSource = (source: string): string =>
  `'sha256-${createHash('sha256').update(source).digest('base64')}'`

// In a script element, `<!--` followed by `<script` would hide the end tag from the HTML parser.
const bundleScript = (file: string): string => bundleFile(file).replaceAll('<!--', '\\x3c!--')

const script = bundleScript('main.ts')
const worker = bundleScript('worker.ts')
const style = bundleFile('style.css')
const policy = [
  "default-src 'none'",
  `script-src ${createHashSource(script)}`,
  // The worker inherits this policy.
  'worker-src blob:',
  `style-src ${createHashSource(style)}`,
  // A restored table shows indentation by a style attribute.
  "style-src-attr 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

const templateValues: Record<string, string> = { script, worker, style, policy, version }
const page = readFileSync(join(SOURCE_DIRECTORY, 'page.html'), 'utf8').replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => templateValues[name]!,
)

const outputDirectory = resolve(process.argv[2] ?? join(SOURCE_DIRECTORY, 'dist'))
mkdirSync(outputDirectory, { recursive: true })
writeFileSync(join(outputDirectory, 'index.html'), page)
console.log(`Open ${join(outputDirectory, 'index.html')} in a browser.`)
