// The pipeline of the subcommands that convert each input to one output. Only --in-place overwrites an input.

import { fstatSync, realpathSync, type Stats } from 'node:fs'
import { extname, join, resolve, sep } from 'node:path'
import type { Syntax } from '../document/syntax'
import { markAsUtf8 } from './encoding'
import {
  createBooleanFlag,
  createEncodingFlag,
  createStringFlag,
  type FlagValues,
  INPUT_FLAGS,
  type READ_FLAGS,
} from './flags'
import {
  createFileInput,
  DOCUMENT_EXTENSIONS,
  forEachInput,
  getFileStats,
  getSyntax,
  type Input,
  isCsv,
  listInputs,
  READABLE_EXTENSIONS,
  readText,
} from './input'
import { convertLines } from './jsonl'
import { type OutputChunks, writeFile, writeStdout } from './output'
import { UsageError, wrapError } from './report'

export const CONVERT_FLAGS = {
  output: { ...createStringFlag('FILE', 'Write to this file'), short: 'o' },
  outDir: createStringFlag('DIRECTORY', 'Write one file for each input into this directory'),
  inPlace: createBooleanFlag('Overwrite each input'),
  jsonl: createBooleanFlag('Stream JSON Lines, converting one field of each line'),
  field: createStringFlag('NAME', 'With --jsonl: the field that contains the document'),
  ...INPUT_FLAGS,
}

export const ORIGINAL_FLAGS = {
  original: createStringFlag('FILE', 'Keep all the markup of this original and rewrite only changed cells'),
  originalEncoding: createEncodingFlag("The original's encoding"),
}

type ConvertFlags = FlagValues<typeof CONVERT_FLAGS> &
  Partial<FlagValues<typeof ORIGINAL_FLAGS & typeof READ_FLAGS>>

export interface OriginalDocument {
  text: string
  syntax: Syntax | undefined
}

export interface Conversion {
  convertText(text: string, input: Input, original: OriginalDocument | undefined): string
  /** The file extensions to match in a directory. Defaults to those of documents and CSV. */
  inputExtensions?: string[]
  /** The extension of the output file, if it differs from that of the input. */
  outputExtension?: string
  /** True if the input was written by tablefold or by a model. */
  isCompactInput?: boolean
  /** If the output is a table list and not a document: the line endings between two tables. */
  separator?: string
}

export async function convertAll(
  flags: ConvertFlags,
  paths: string[],
  conversion: Conversion,
): Promise<void> {
  const inputs = resolveInputs(flags, paths, conversion)
  const isInputFile = createInputFilePredicate(inputs, flags.original)
  const inputNameByOutputId = new Map<string, string>()
  let pendingSeparator = ''

  await forEachInput(inputs, async (input) => {
    const outputPath = flags.inPlace ? input.path : getOutputPath(input, flags, conversion)
    if (!flags.inPlace && isInputFile(outputPath === undefined ? fstatSync(1) : getFileStats(outputPath))) {
      throw new Error(
        `${outputPath ?? 'Standard output'} is an input, and was not modified. Use another output path, or --in-place.`,
      )
    }
    if (flags.inPlace) checkOverwritable(input, flags)
    const chunks = convertInput(input, flags, conversion)
    if (outputPath === undefined) {
      for await (const chunk of chunks) {
        await writeStdout(pendingSeparator ? pendingSeparator + chunk : chunk)
        if (!flags.jsonl) pendingSeparator = getOutputSeparator(String(chunk), conversion)
      }
      return
    }
    const previousInputName = inputNameByOutputId.get(getFileId(getFileStats(outputPath)) ?? '')
    if (previousInputName !== undefined) {
      throw new Error(
        `${outputPath} already contains the output of ${previousInputName}. Pass a common parent directory, or rename one.`,
      )
    }
    await writeFile(outputPath, chunks)
    inputNameByOutputId.set(getFileId(getFileStats(outputPath)) ?? outputPath, input.name)
  })
}

function checkOverwritable(input: Input, flags: ConvertFlags): void {
  if (isCsv(input, flags))
    throw new Error('The output is not CSV, so --in-place would change the type of the file.')
  const { path, directory } = input
  if (directory && getFileStats(path!) && !isInDirectory(realpathSync(path!), realpathSync(directory)))
    throw new Error(
      `It is a link to a file outside ${directory}, and was not modified. Name that file to convert it.`,
    )
}

const getLineEnding = (separator: string): string => (separator.startsWith('\r') ? '\r\n' : '\n')

/** Returns the separator between one file's `output` and the next on standard output. */
function getOutputSeparator(output: string, { separator = '\n\n' }: Conversion): string {
  return output.endsWith('\n') ? separator.slice(getLineEnding(separator).length) : separator
}

function resolveInputs(
  flags: ConvertFlags,
  paths: string[],
  { inputExtensions = flags.inPlace ? DOCUMENT_EXTENSIONS : READABLE_EXTENSIONS }: Conversion,
): Input[] {
  const { output, outDir, inPlace, jsonl, field, original } = flags
  const throwUsageErrorIf = (condition: unknown, message: string): void => {
    if (condition) throw new UsageError(message)
  }
  const directory = paths.find((path) => getFileStats(path)?.isDirectory())
  throwUsageErrorIf(
    [output, outDir, inPlace].filter(Boolean).length > 1,
    'Use only one of --output, --out-dir and --in-place.',
  )
  throwUsageErrorIf(jsonl && !field, '--jsonl needs --field NAME, the field that contains the document.')
  // A table inside a JSON string has escaped quotes, so it would be misread and the file broken.
  const jsonPath = paths.find((path) => /\.(jsonl?|ndjson)$/i.test(path))
  throwUsageErrorIf(
    jsonPath && !jsonl && !inputExtensions.includes('.json'),
    `${jsonPath} is JSON, not a document. For JSON Lines, add --jsonl --field NAME.`,
  )
  throwUsageErrorIf(field && !jsonl, '--field needs --jsonl.')
  throwUsageErrorIf(jsonl && original, '--original does not work with --jsonl.')
  throwUsageErrorIf(
    directory && !outDir && !inPlace,
    `${directory} is a directory. Add --out-dir DIRECTORY to convert the files in it.`,
  )

  let inputs = listInputs(paths, jsonl ? ['.jsonl', '.ndjson'] : inputExtensions)
  if (outDir && paths.every((path) => !isInDirectory(path, outDir))) {
    // The output of an earlier run, in a subdirectory of the input, is not an input.
    inputs = inputs.filter(({ name }) => !isInDirectory(name, outDir))
  }
  throwUsageErrorIf(
    (outDir || inPlace) && inputs.some(({ path }) => path === undefined),
    'Standard input has no file name. Use --output FILE.',
  )
  throwUsageErrorIf(
    output && inputs.length > 1,
    '--output takes one input. Use --out-dir DIRECTORY for several.',
  )
  throwUsageErrorIf(
    original && inputs.length > 1 && !getFileStats(original)?.isDirectory(),
    'With several inputs, --original must be a directory that contains a file of the same name for each.',
  )
  return inputs
}

const isInDirectory = (path: string, directory: string): boolean =>
  join(resolve(path), sep).startsWith(join(resolve(directory), sep))

function getOutputPath(input: Input, flags: ConvertFlags, { outputExtension }: Conversion) {
  const { output, outDir, jsonl } = flags
  if (outDir === undefined) return output === '-' || output === '/dev/stdout' ? undefined : output
  const extension = outputExtension ?? (isCsv(input, flags) ? '.md' : undefined)
  return join(
    outDir,
    extension && !jsonl ? replaceExtension(input.relativePath, extension) : input.relativePath,
  )
}

const replaceExtension = (path: string, extension: string): string =>
  path.slice(0, path.length - extname(path).length) + extension

/** Returns an ID that is equal for all paths to one regular file, including links and case variants. */
function getFileId(stats: Stats | undefined): string | undefined {
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined
}

function createInputFilePredicate(
  inputs: Input[],
  original: string | undefined,
): (stats: Stats | undefined) => boolean {
  const originals = original === undefined ? [] : inputs.map((input) => resolveOriginal(input, original))
  const fileIds = new Set(
    [...inputs, ...originals].map(({ path }) => getFileId(path ? getFileStats(path) : fstatSync(0))),
  )
  fileIds.delete(undefined)
  return (stats) => fileIds.has(getFileId(stats))
}

function resolveOriginal({ relativePath }: Input, original: string): Input {
  if (!getFileStats(original)?.isDirectory()) return createFileInput(original)
  const path = join(original, relativePath)
  return createFileInput(
    [path, ...DOCUMENT_EXTENSIONS.map((extension) => replaceExtension(path, extension))].find(getFileStats) ??
      path,
  )
}

async function* convertInput(input: Input, flags: ConvertFlags, conversion: Conversion): OutputChunks {
  const { field, encoding } = flags
  if (field !== undefined) {
    yield* convertLines(input, { field, encoding }, (text) => conversion.convertText(text, input, undefined))
    return
  }
  const { isCompactInput, separator } = conversion
  const text = await readText(input, { ...flags, quotesMarkup: isCompactInput })
  const result = conversion.convertText(text, input, await readOriginal(input, flags))
  if (separator) yield result + getLineEnding(separator)
  else yield getSyntax(input, flags) === 'markdown' ? result : markAsUtf8(result)
}

async function readOriginal(input: Input, flags: ConvertFlags): Promise<OriginalDocument | undefined> {
  const { original, originalEncoding: encoding, limit } = flags
  if (original === undefined) return undefined
  const file = resolveOriginal(input, original)
  try {
    if (isCsv(file))
      throw new Error('Edits cannot be written back into CSV. Use compress --format csv on the result.')
    return {
      text: await readText(file, { encoding, flag: '--original-encoding', limit }),
      syntax: getSyntax(file),
    }
  } catch (error) {
    throw wrapError(`The original ${file.name}`, error)
  }
}
