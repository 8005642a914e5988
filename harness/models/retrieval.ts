// Loads the recipes in examples/retrieval for the benchmark and the model tests. They are installed on first use
// and imported by path, so that the project builds without them.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Embed, Rerank } from '../../src/qa/index'
import { ROOT } from '../corpus/samples'
import { CACHE_DIRECTORY, installOnce } from '../install'

export const RECIPES_DIRECTORY = join(ROOT, 'examples/retrieval')

export function importRecipe(name: 'embedder' | 'reranker' | 'pgvector') {
  const lockFileText = readFileSync(join(RECIPES_DIRECTORY, 'package-lock.json'), 'utf8')
  installOnce(join(RECIPES_DIRECTORY, 'node_modules/.installed-lock'), lockFileText, () => {
    console.error('Installing the packages of examples/retrieval.')
    // ONNX Runtime's install script fetches only its GPU build.
    execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], {
      cwd: RECIPES_DIRECTORY,
      stdio: ['ignore', 2, 2],
    })
  })
  return import(join(RECIPES_DIRECTORY, `${name}.ts`))
}

export interface EmbedderOptions {
  /** A model name, or the output directory of train_embedder.py. */
  model?: string
  dtype?: 'q8' | 'fp32'
}

export async function startEmbedder(options?: EmbedderOptions): Promise<Embed> {
  const { loadEmbedder } = await importRecipe('embedder')
  return loadEmbedder({
    cache_dir: join(CACHE_DIRECTORY, 'transformers'),
    session_options: { intraOpNumThreads: 1 },
    ...options,
  })
}

export async function startReranker(): Promise<{ rerank: Rerank; stop(): void }> {
  const { httpReranker } = await importRecipe('reranker')
  const flags = ['--port', '0', '--threads', '1']
  const server = spawn(
    join(ROOT, 'examples/python.sh'),
    [join(RECIPES_DIRECTORY, 'rerank_server.py'), ...flags],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: { ...process.env, HF_HUB_DISABLE_PROGRESS_BARS: '1' },
    },
  )
  const stop = () => void server.kill()
  process.once('exit', stop)
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'exit')])
  if (typeof url !== 'string') throw new Error('The reranker did not start. Its error is above.')
  return { rerank: httpReranker(url), stop }
}
