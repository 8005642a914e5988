// Entry point tablefold/qa: table retrieval and question answering with citations. The caller supplies the models and
// the vector store.

export type { CallOptions, Llm } from '../llm/callback'
export type { Language } from '../llm/phrases'
export { type QueryOptions, type QueryResult, queryTable } from '../values/query/index'
export type { Aggregate, Column, Condition, Query } from '../values/query/schema'
export { type AskOptions, type AskResult, ask, type Citation, type Step } from './ask'
export type { DocumentDetails } from './document-entries'
export type { DocumentTableDetails, Hit, TableDetails } from './entry'
export { buildPrompt, type PromptOptions, type PromptTable } from './prompt'
export type { Synonyms } from './query-terms'
export type { Rerank } from './rank'
export type { SavedIndex } from './saved-index'
export { type SelectOptions, type SelectResult, select } from './select'
export { type IndexOptions, type NewTable, type SearchOptions, TableIndex } from './table-index'
export { createTableTools, type TableTool, type TableToolOptions, type TableTools } from './tools/index'
export type { Embed, Store, StoredTable, VectorMatch } from './vectors'
