// The converters that tablefold is compared with. They are declared in bench/peers and installed on first use.

import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { ROOT } from './corpus/samples'
import { installNpmPackages } from './install'

const PEERS_DIRECTORY = join(ROOT, 'bench/peers')
const require = createRequire(join(PEERS_DIRECTORY, 'package.json'))

export interface Converter<Output = string> {
  name: string
  version: string
  /** Compiled code, as opposed to pure JavaScript. */
  native: boolean
  convert(html: string): Output
}

export interface Peers {
  mdream: Converter
  mdreamJs: Converter
  kreuzberg: Converter
  nodeHtmlMarkdown: Converter
  turndown: Converter
  /** Returns each table as records, keyed by header text or else by column index. */
  tabletojson: Converter<Record<string, string>[][]>
  encodeToon(value: unknown): string
}

let isInstalled = false

function installPeers(): void {
  installNpmPackages(PEERS_DIRECTORY)
  isInstalled = true
}

/** Loads the package `name` from bench/peers. It is untyped, so that the project type-checks without the peers. */
// biome-ignore lint/suspicious/noExplicitAny: the packages' own types are absent from a plain clone.
export function requirePeer(name: string): any {
  if (!isInstalled) installPeers()
  return require(name)
}

export function getPeerVersion(name: string): string {
  if (!isInstalled) installPeers()
  return JSON.parse(readFileSync(join(PEERS_DIRECTORY, 'node_modules', name, 'package.json'), 'utf8')).version
}

/**
 * Both native converters can silently fall back to WebAssembly, which would bias timings in favour of tablefold.
 */
function requireNative(name: string, binaryPattern: RegExp) {
  const exports = requirePeer(name)
  if (!Object.keys(require.cache).some((path) => path.endsWith('.node') && binaryPattern.test(path))) {
    throw new Error(`The native build of ${name} did not load. Install it for this platform in bench/peers.`)
  }
  return exports
}

/** Each converter uses its default options, unless a comment states otherwise. */
export function loadPeers(): Peers {
  const mdream = requireNative('mdream', /@mdream.rust-/)
  const mdreamJs = requirePeer('@mdream/js')
  const kreuzberg = requireNative('@kreuzberg/html-to-markdown-node', /html-to-markdown-node/)
  const nodeHtmlMarkdown = new (requirePeer('node-html-markdown').NodeHtmlMarkdown)()
  const turndown = new (requirePeer('turndown'))().use(requirePeer('turndown-plugin-gfm').gfm)
  const { tabletojson } = requirePeer('tabletojson')
  const { encode } = requirePeer('@toon-format/toon')

  const createConverter = <Output>(
    name: string,
    packageName: string,
    native: boolean,
    convert: (html: string) => Output,
  ) => ({
    name,
    version: getPeerVersion(packageName),
    native,
    convert,
  })
  return {
    mdream: createConverter('mdream', 'mdream', true, (html) => mdream.htmlToMarkdown(html)),
    mdreamJs: createConverter('@mdream/js', '@mdream/js', false, (html) => mdreamJs.htmlToMarkdown(html)),
    // Disables metadata extraction and column padding, which the other converters do not perform.
    kreuzberg: createConverter(
      'Kreuzberg html-to-markdown',
      '@kreuzberg/html-to-markdown-node',
      true,
      (html) => kreuzberg.convert(html, { extractMetadata: false, compactTables: true }).content ?? '',
    ),
    nodeHtmlMarkdown: createConverter('node-html-markdown', 'node-html-markdown', false, (html) =>
      nodeHtmlMarkdown.translate(html),
    ),
    turndown: createConverter('Turndown with GFM', 'turndown', false, (html) => turndown.turndown(html)),
    tabletojson: createConverter('tabletojson', 'tabletojson', false, (html) => tabletojson.convert(html)),
    encodeToon: (value) => encode(value),
  }
}
