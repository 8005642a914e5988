// What the sections of the documents benchmark share.

export const DOCS_PAGE = 'docs/benchmarks/documents.md'

export const formatInteger = (value: number): string => Math.round(value).toLocaleString('en-US')

export function reportFailure(message: string): void {
  console.error(message)
  process.exitCode = 1
}
