import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'esbuild'
import { defineConfig, type Options } from 'tsup'

/** Writes the license of each bundled package next to the chunks of the command. */
const licensesPlugin: Plugin = {
  name: 'licenses',
  setup(build) {
    build.initialOptions.metafile = true
    build.onEnd(({ metafile }) => {
      const paths = Object.keys(metafile?.inputs ?? {})
      const directories = paths.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [])
      const notices = [...new Set(directories)].map((directory) => {
        const { name, version } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
        const fileName = readdirSync(directory).find((file) => /^licen[cs]e/i.test(file))
        if (!fileName) throw new Error(`The bundled package ${name} has no license file.`)
        return `${name} ${version}\n\n${readFileSync(join(directory, fileName), 'utf8').trim()}\n`
      })
      const outputDirectory = join(build.initialOptions.outdir!, 'cli')
      mkdirSync(outputDirectory, { recursive: true })
      writeFileSync(join(outputDirectory, 'LICENSES.txt'), notices.sort().join('\n---\n\n'))
    })
  },
}

/** Keeps the tables of the multi-byte encodings in their own file, which only such input loads. */
const encodingTablesPlugin: Plugin = {
  name: 'encoding-tables',
  setup: (build) =>
    build.onLoad({ filter: /multi-byte\.encodings\.json$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    })),
}

/**
 * Keeps the module that imports papaparse in its own file. papaparse is not marked as free of side effects, so a
 * user's bundler can omit it only together with such a file.
 */
const csvFilePlugin: Plugin = {
  name: 'csv-file',
  setup: (build) =>
    build.onResolve({ filter: /\/csv-fields$/ }, () => ({
      path: `./csv-fields${build.initialOptions.outExtension!['.js']}`,
      external: true,
    })),
}

/** An `import` of a built-in module reads all of its lazy exports, which loads modules that the command never uses. */
const builtinsPlugin: Plugin = {
  name: 'builtins',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'builtin' }))
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}')`,
    }))
  },
}

const PUBLIC_ENTRIES = {
  index: 'src/index.ts',
  markdown: 'src/markdown/index.ts',
  tokens: 'src/tokens/index.ts',
  qa: 'src/qa/index.ts',
  adapt: 'src/adapt/index.ts',
}

const shared: Options = {
  target: 'es2025',
  // Without it, each CommonJS entry point would carry its own copy of the core.
  splitting: true,
  // Inlines constants, which the bundler would otherwise turn into variables that hot loops must load.
  minifySyntax: true,
}

export default defineConfig([
  {
    ...shared,
    entry: { ...PUBLIC_ENTRIES, 'csv-fields': 'src/formats/csv-fields.ts' },
    format: ['esm', 'cjs'],
    dts: { entry: PUBLIC_ENTRIES },
    esbuildPlugins: [csvFilePlugin],
    // The two builds run at once, so each cleans only its own files.
    clean: ['!cli.js', '!cli/**'],
  },
  // Built apart, or each subcommand would cut the library into further files, which all take time to import.
  {
    ...shared,
    entry: { cli: 'src/cli/main.ts' },
    format: 'esm',
    clean: ['!*.*'],
    // Every run needs these packages, and Node resolves and loads their files one by one.
    noExternal: [
      /^(?:@exodus\/bytes|color-string|dingbat-to-unicode|encoding-sniffer|entities|parse5)(?:\/|$)/,
    ],
    minify: true,
    removeNodeProtocol: false,
    // The bundle loads the encoding tables with `require`.
    banner: {
      js: "const require = (id) => process.getBuiltinModule('node:module').createRequire(import.meta.url)(id);",
    },
    esbuildPlugins: [builtinsPlugin, licensesPlugin, encodingTablesPlugin],
    esbuildOptions(options) {
      options.chunkNames = 'cli/[name]-[hash]'
      options.assetNames = 'cli/[name]'
    },
  },
])
