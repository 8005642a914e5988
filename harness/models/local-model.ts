// Serves a small instruction-tuned model with Ollama on loopback, for the benchmarks. On first use, Ollama is
// installed in .cache and converts the publisher's weights. OPENAI_BASE_URL and OPENAI_MODEL select another
// endpoint instead.

import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { CACHE_DIRECTORY, installCondaEnvironment } from '../install'
import type { Endpoint } from './openai'

const DEFAULT_REPOSITORY = 'HuggingFaceTB/SmolLM2-1.7B-Instruct'
const MODEL_FILES = [
  'config.json',
  'generation_config.json',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
]
const QUANTIZATION = 'q8_0'
/** The context length that the model was trained with, in tokens of prompt and reply. */
const CONTEXT_LENGTH = 8192

/** Ollama's home directory, so that the user's own models and settings are not touched. */
const HOME_DIRECTORY = join(CACHE_DIRECTORY, 'ollama-home')
const START_TIMEOUT = 5 * 60_000

type RunOllama = (...commandArguments: string[]) => Promise<void>

interface RunningModel extends Endpoint {
  stop(): Promise<void>
}

/**
 * Invokes `callback` with the endpoint from the environment, or else with the SmolLM2 model in the Hugging Face
 * `repository`, which is then stopped.
 *
 * @example await runWithModel((endpoint) => requestChatCompletion(endpoint, 'Name a metal.', { temperature: 0 }))
 */
export async function runWithModel<Result>(
  callback: (endpoint: Endpoint) => Promise<Result>,
  repository = DEFAULT_REPOSITORY,
): Promise<Result> {
  const { OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: model, OPENAI_API_KEY: apiKey } = process.env
  if (baseUrl && model) return callback({ baseUrl, model, apiKey })
  if (baseUrl || model)
    throw new Error('Set both OPENAI_BASE_URL and OPENAI_MODEL, or neither for the local model.')
  const localModel = await startLocalModel(repository)
  try {
    return await callback(localModel)
  } finally {
    await localModel.stop()
  }
}

/** The server handles one request at a time, and caches the prompt prefix shared with the previous request. */
async function startLocalModel(repository: string): Promise<RunningModel> {
  const executable = join(installCondaEnvironment('ollama', ['ollama=0.24.0=cpu*']), 'ollama')
  const origin = `http://127.0.0.1:${await findFreePort()}`
  const env = {
    HOME: HOME_DIRECTORY,
    OLLAMA_HOST: origin,
    OLLAMA_NO_CLOUD: '1',
    OLLAMA_KEEP_ALIVE: '-1',
    // The other engine splits this model's text at punctuation, unlike the tokenizer that it was trained with.
    OLLAMA_NEW_ENGINE: '1',
  }
  mkdirSync(HOME_DIRECTORY, { recursive: true })
  const server = spawn(executable, ['serve'], { stdio: ['ignore', 'ignore', 'pipe'], env })
  let log = ''
  server.stderr.on('data', (data) => {
    log = (log + data).slice(-2000)
  })
  const exited = once(server, 'exit')
  // On SIGTERM the server also stops its runner process.
  const killServer = () => server.kill()
  // A signal would end this process without its `exit` event, and leave the server running.
  const exitProcess = () => process.exit(1)
  process.on('exit', killServer).on('SIGINT', exitProcess).on('SIGTERM', exitProcess)
  const stop = async () => {
    process.off('exit', killServer).off('SIGINT', exitProcess).off('SIGTERM', exitProcess)
    killServer()
    await exited
  }

  try {
    const deadline = Date.now() + START_TIMEOUT
    while (!(await fetch(origin).catch(() => undefined))?.ok) {
      if (server.exitCode !== null || server.signalCode !== null || Date.now() > deadline)
        throw new Error(`Ollama did not start:\n${log}`)
      await sleep(200)
    }
    const model = await createModel(repository, async (...commandArguments) => {
      await promisify(execFile)(executable, commandArguments, { env, maxBuffer: Infinity })
    })
    return { baseUrl: `${origin}/v1`, model, stop }
  } catch (error) {
    await stop()
    throw error
  }
}

/** Imports the weights once, and returns the name of a model that has the thread count of this run. */
async function createModel(repository: string, runOllama: RunOllama): Promise<string> {
  const model = `${repository}:${QUANTIZATION}`
  using directory = mkdtempDisposableSync(join(HOME_DIRECTORY, 'import-'))
  const modelfilePath = join(directory.path, 'Modelfile')
  const importedModel = `${model}-imported`
  const stampPath = join(HOME_DIRECTORY, encodeURIComponent(importedModel))
  if (!existsSync(stampPath)) {
    console.error(`Downloading and converting ${repository}.`)
    for (const file of MODEL_FILES) {
      const url = `${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${repository}/resolve/main/${file}`
      const response = await fetch(url)
      if (!response.ok) throw new Error(`${url} returned status ${response.status}.`)
      await writeFile(join(directory.path, file), response.body!)
    }
    writeFileSync(modelfilePath, 'FROM .\n')
    await runOllama('create', importedModel, '--quantize', QUANTIZATION, '--file', modelfilePath)
    writeFileSync(stampPath, '')
  }
  const parameters = {
    num_ctx: CONTEXT_LENGTH,
    num_thread: process.env.LLAMA_THREADS ?? 1,
    repeat_penalty: 1,
  }
  const parameterLines = Object.entries(parameters).map(([name, value]) => `PARAMETER ${name} ${value}\n`)
  writeFileSync(modelfilePath, `FROM ${importedModel}\n${parameterLines.join('')}`)
  await runOllama('create', model, '--file', modelfilePath)
  return model
}

async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}
