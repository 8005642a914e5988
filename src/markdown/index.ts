// The entry point `tablefold/markdown`. It is separate so that the core's bundle has no prose converter.

export { type MarkdownOptions, toMarkdown } from './to-markdown'
