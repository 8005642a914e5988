// The input syntax that a file name implies, for the command and the playground.

export const HTML_EXTENSIONS = ['.html', '.htm', '.xhtml']
export const MARKDOWN_EXTENSIONS = ['.md', '.markdown', '.mmd', '.mdx']
export const CSV_EXTENSIONS = ['.csv', '.tsv']

export const hasExtension = (name: string, extensions: string[]): boolean =>
  extensions.some((extension) => name.toLowerCase().endsWith(extension))
