// A store for TableIndex in PostgreSQL with pgvector 0.8 or later. Any number of processes may share it.

import pg from 'pg'
import type { Store } from 'tablefold/qa'

/** The maximum dimensions of an HNSW index on each vector type. Longer vectors are scanned without an index. */
const MAX_VECTOR_DIMENSIONS = 2000
const MAX_HALFVEC_DIMENSIONS = 4000

export interface PgStore extends Store {
  close(): Promise<void>
}

/**
 * Creates its two tables if they are missing. `dimensions` is the length of the embedder's vectors.
 *
 * @example new TableIndex({ embed, store: await openPgStore({ connectionString }, 384) })
 */
export async function openPgStore(config: pg.PoolConfig, dimensions: number): Promise<PgStore> {
  if (!Number.isSafeInteger(dimensions))
    throw new TypeError(`dimensions must be an integer, but got ${dimensions}.`)
  // Vectors are stored at full precision. Only the index uses half precision.
  const isHalved = dimensions > MAX_VECTOR_DIMENSIONS && dimensions <= MAX_HALFVEC_DIMENSIONS
  const indexType = isHalved ? 'halfvec' : 'vector'
  const indexKey = isHalved ? `(vector::halfvec(${dimensions}))` : 'vector'
  const vectorIndexStatement =
    dimensions > MAX_HALFVEC_DIMENSIONS
      ? ''
      : `CREATE INDEX IF NOT EXISTS tablefold_passages_vector ON tablefold_passages
         USING hnsw (${indexKey} ${indexType}_cosine_ops)`
  const pool = new pg.Pool(config)
  // An idle connection that breaks is replaced by the pool. Without a listener, the event would end the process.
  pool.on('error', () => {})

  // Texts are kept as JSON text, because PostgreSQL's text and jsonb cannot hold every string.
  await pool.query(`
    SELECT pg_advisory_xact_lock(hashtext('tablefold'));
    CREATE EXTENSION IF NOT EXISTS vector;
    CREATE TABLE IF NOT EXISTS tablefold_tables (id text PRIMARY KEY, content json NOT NULL);
    CREATE TABLE IF NOT EXISTS tablefold_passages (
      id text NOT NULL REFERENCES tablefold_tables ON DELETE CASCADE,
      text json NOT NULL,
      vector vector(${dimensions}) NOT NULL);
    CREATE INDEX IF NOT EXISTS tablefold_passages_id ON tablefold_passages (id);
    ${vectorIndexStatement}`)

  async function runTransaction<Result>(
    callback: (client: pg.PoolClient) => Promise<Result>,
  ): Promise<Result> {
    const client = await pool.connect()
    try {
      await client.query('BEGIN')
      const result = await callback(client)
      await client.query('COMMIT')
      client.release()
      return result
    } catch (error) {
      // Closing the connection rolls the transaction back.
      client.release(true)
      throw error
    }
  }

  return {
    put: (tables) =>
      runTransaction(async (client) => {
        // Sorted by id, so that two writers cannot deadlock.
        for (const { id, table, details, vectors } of tables.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
          await client.query(
            'INSERT INTO tablefold_tables VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET content = $2',
            [id, JSON.stringify({ table, details })],
          )
          await client.query('DELETE FROM tablefold_passages WHERE id = $1', [id])
          await client.query(
            'INSERT INTO tablefold_passages SELECT $1, * FROM unnest($2::json[], $3::vector[])',
            [
              id,
              vectors.map(({ text }) => JSON.stringify(text)),
              vectors.map(({ vector }) => JSON.stringify(vector)),
            ],
          )
        }
      }),

    async get(ids) {
      const { rows } = await pool.query(
        `SELECT id, content, json_agg(json_build_object('text', text, 'vector', vector::real[])) AS vectors
         FROM tablefold_tables JOIN tablefold_passages USING (id)
         WHERE id = ANY($1) GROUP BY tablefold_tables.id`,
        [ids],
      )
      return rows.map(({ id, content, vectors }) => ({ id, ...content, vectors }))
    },

    async delete(id) {
      await pool.query('DELETE FROM tablefold_tables WHERE id = $1', [id])
    },

    query: (vector, k) =>
      runTransaction(async (client) => {
        // Without an iterative scan, an HNSW index returns at most 40 rows whatever the limit. It is set per
        // transaction, because a connection's own `options` would replace a startup option.
        await client.query('SET LOCAL hnsw.iterative_scan = strict_order')
        const { rows } = await client.query(
          `SELECT id, 1 - (vector <=> $1::text::vector) AS score FROM tablefold_passages
           ORDER BY ${indexKey} <=> $1::text::${indexType} LIMIT $2`,
          [JSON.stringify(vector), k],
        )
        return rows
      }),

    close: () => pool.end(),
  }
}
