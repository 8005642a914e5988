// The entries of an index by id, and by the document that they were added with. Membership in a document is read from
// an entry's id and details, so it survives saving and an external store without a change to either format.

import { hasDocumentDetails, type IndexEntry } from './entry'

/** `tableNumber` counts from 1. */
export const getTableId = (documentId: string, tableNumber: number): string => `${documentId}#${tableNumber}`

/** Returns the id of the document that an entry was added with, if any. */
export function getDocumentId({ id, details }: IndexEntry): string | undefined {
  if (!hasDocumentDetails(details)) return undefined
  const { document } = details
  return id === getTableId(document, Number(id.slice(document.length + 1))) ? document : undefined
}

export class EntryMap extends Map<string, IndexEntry> {
  readonly #tableIdsByDocument = new Map<string, Set<string>>()

  addEntry(entry: IndexEntry): void {
    this.set(entry.id, entry)
    const documentId = getDocumentId(entry)
    if (documentId) this.#tableIdsByDocument.getOrInsertComputed(documentId, () => new Set()).add(entry.id)
  }

  deleteEntry(entry: IndexEntry): void {
    this.delete(entry.id)
    const documentId = getDocumentId(entry) ?? ''
    const tableIds = this.#tableIdsByDocument.get(documentId)
    if (tableIds?.delete(entry.id) && tableIds.size === 0) this.#tableIdsByDocument.delete(documentId)
  }

  listDocumentTables(documentId: string): string[] {
    return [...(this.#tableIdsByDocument.get(documentId) ?? [])]
  }
}
